// The shell: the masthead, and the page that the address names.

import { h } from "./core/dom.js";
import { language, setLanguage, texts } from "./core/i18n.js";
import { applyTheme, isDark, toggleTheme } from "./core/theme.js";
import { currentRoute, showPage } from "./router.js";
import { button, iconButton } from "./ui/buttons.js";

const t = texts({
  solve: ["Solve", "Giải"],
  compare: ["Compare", "So sánh"],
  play: ["Play", "Chơi"],
  practise: ["Practise", "Luyện tập"],
  teach: ["Teach", "Giảng dạy"],
  pages: ["Pages", "Các trang"],
  skip: ["Skip to the content", "Chuyển đến nội dung"],
  toDark: ["Use the dark theme", "Dùng giao diện tối"],
  toLight: ["Use the light theme", "Dùng giao diện sáng"],
});

const SECTIONS = ["solve", "compare", "play", "practise", "teach"];
const OTHER_LANGUAGE = { en: ["vi", "Tiếng Việt"], vi: ["en", "English"] };

const main = document.getElementById("page");

function drawMasthead() {
  const { section } = currentRoute();
  const link = (name) => h("a", { href: `#/${name}`, "aria-current": name === section && "page" }, t(name));
  const [other, otherName] = OTHER_LANGUAGE[language()];
  document.documentElement.lang = language();
  document.getElementById("masthead").replaceChildren(
    button(t("skip"), () => main.focus(), { class: "skip" }),
    h("a", { class: "brand", href: "#/" }, h("img", { src: "/static/icon.svg", alt: "" }), "Pathmark"),
    h("nav", { "aria-label": t("pages") }, SECTIONS.map(link)),
    h(
      "div",
      { class: "preferences" },
      button(otherName, () => switchLanguage(other), { id: "language", class: "quiet", lang: other }),
      iconButton(isDark() ? "sun" : "moon", t(isDark() ? "toLight" : "toDark"), switchTheme, { id: "theme" }),
    ),
  );
}

function switchLanguage(code) {
  setLanguage(code);
  draw();
  document.getElementById("language").focus();
}

function switchTheme() {
  toggleTheme();
  drawMasthead();
  document.getElementById("theme").focus();
}

function draw() {
  drawMasthead();
  showPage(main);
}

addEventListener("hashchange", () => {
  draw();
  scrollTo(0, 0);
  main.focus({ preventScroll: true });
});
applyTheme();
draw();
