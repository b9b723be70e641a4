import { h } from "../core/dom.js";
import { icon } from "./icons.js";

/** The classes are `primary`, `quiet`, `danger` and `large`. `icon` names one to put before the label. */
export function button(label, onclick, { icon: name, ...attributes } = {}) {
  return h("button", { type: "button", onclick, ...attributes }, name && icon(name), label);
}

export function iconButton(name, label, onclick, attributes = {}) {
  const described = { class: "quiet square", "aria-label": label, title: label };
  return button(null, onclick, { icon: name, ...described, ...attributes });
}

/** A button that opens the file chooser. */
export function fileButton(label, onFile, { accept, ...attributes } = {}) {
  const onchange = () => {
    if (input.files.length) onFile(input.files[0]);
    input.value = "";
  };
  const input = h("input", { type: "file", accept, hidden: true, onchange });
  return h(
    "span",
    button(label, () => input.click(), attributes),
    input,
  );
}

/** Let a file be dropped on this element. */
export function takeDrops(element, onFile) {
  const hasFile = (event) => event.dataTransfer.types.includes("Files");
  element.addEventListener("dragover", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    element.classList.add("dropping");
  });
  element.addEventListener("dragleave", () => element.classList.remove("dropping"));
  element.addEventListener("drop", (event) => {
    if (!hasFile(event)) return;
    event.preventDefault();
    element.classList.remove("dropping");
    onFile(event.dataTransfer.files[0]);
  });
  return element;
}
