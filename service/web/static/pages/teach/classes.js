// All classes.

import { facts } from "../../answers/submissions.js";
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, texts } from "../../core/i18n.js";
import { field, textInput } from "../../ui/fields.js";
import { form } from "../../ui/forms.js";
import { notice } from "../../ui/notices.js";
import { heading } from "./pieces.js";
import { signOutButton } from "./sign-in.js";

const t = texts({
  title: ["Your classes", "Các lớp của bạn"],
  open: [
    "This server has no key, so anyone who can reach it sees these pages. Set PATHMARK_KEY before you hand out links.",
    "Máy chủ này chưa đặt khóa, nên ai truy cập được cũng xem được các trang này. Hãy đặt PATHMARK_KEY trước khi phát liên kết.",
  ],
  students: ["Students", "Sinh viên"],
  assignments: ["Assignments", "Bài tập"],
  new: ["A new class", "Lớp mới"],
  name: ["Name of the class", "Tên lớp"],
  create: ["Create the class", "Tạo lớp"],
  steps: [
    "Next you import its list of students, hand out their links, and set an assignment.",
    "Tiếp theo, bạn nhập danh sách sinh viên, phát liên kết cho từng người, rồi giao bài tập.",
  ],
});

export async function showClasses({ signal, setTitle, isGuarded }) {
  const { classes } = await api.get("/classes", { signal });
  const name = textInput("");
  const onSubmit = async () => {
    const { id } = await api.post("/classes", { name: name.value }, { signal });
    location.hash = `#/teach/classes/${id}/students`;
  };
  const tile = (each) =>
    h(
      "li",
      { class: "card stack" },
      h("h2", h("a", { href: `#/teach/classes/${each.id}` }, each.name)),
      facts([t("students"), count(each.student_count)], [t("assignments"), count(each.assignment_count)]),
    );
  setTitle(t("title"));
  return [
    heading(t("title"), null, isGuarded && signOutButton()),
    !isGuarded && notice("warning", t("open")),
    classes.length > 0 && h("ul", { class: "tiles" }, classes.map(tile)),
    form(
      { onSubmit, submit: t("create"), class: "card stack slim" },
      h("h2", t("new")),
      field(t("name"), name, { hint: t("steps"), pointer: "/name" }),
    ),
  ];
}
