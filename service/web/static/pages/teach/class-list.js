// Import a class list. Nothing is stored until the teacher has seen how it was read.

import { scrolling } from "../../answers/reading.js";
import { facts } from "../../answers/submissions.js";
import { api } from "../../core/api.js";
import { h } from "../../core/dom.js";
import { count, language, texts } from "../../core/i18n.js";
import { button, fileButton, takeDrops } from "../../ui/buttons.js";
import { field, textArea } from "../../ui/fields.js";
import { toast, warningNotices } from "../../ui/notices.js";
import { actionCard, ask } from "./pieces.js";

const t = texts({
  title: ["Import a class list", "Nhập danh sách lớp"],
  about: [
    "A Canvas or Moodle export, or any CSV or Excel sheet. A second import adds no doubles.",
    "Tệp xuất từ Canvas, Moodle, hoặc bảng CSV, Excel bất kỳ. Nhập lại lần nữa sẽ không tạo bản trùng.",
  ],
  file: ["Choose a file", "Chọn tệp"],
  paste: ["Or paste the list", "Hoặc dán danh sách"],
  pasteHint: ["Rows from a sheet, or one name a line.", "Các dòng từ bảng tính, hoặc mỗi dòng một tên."],
  read: ["Read the list", "Đọc danh sách"],
  check: ["Is the list read rightly?", "Danh sách được đọc đúng chưa?"],
  added: ["New", "Thêm mới"],
  updated: ["Updated", "Cập nhật"],
  unchanged: ["Unchanged", "Không đổi"],
  name: ["Name", "Họ và tên"],
  id_number: ["ID number", "Mã sinh viên"],
  email: ["E-mail", "E-mail"],
  section: ["Section", "Nhóm"],
  first: ["The first new students", "Những sinh viên mới đầu tiên"],
  import: ["Import", "Nhập"],
  done: ["Students added: {n}.", "Đã thêm {n} sinh viên."],
});

const SAMPLE = 5;

export function classListCard(address, refresh) {
  const pasted = textArea("", null, { rows: 4, wrap: "off" });
  return actionCard(t("title"), (act) => {
    const read = (file) => act(() => preview(address, file, refresh));
    return takeDrops(
      h(
        "div",
        { class: "stack" },
        h("p", t("about")),
        fileButton(t("file"), read, { accept: ".csv,.tsv,.txt,.xlsx", icon: "upload", class: "primary" }),
        field(t("paste"), pasted, { hint: t("pasteHint") }),
        h(
          "div",
          button(t("read"), () => read(new Blob([pasted.value], { type: "text/plain" }))),
        ),
      ),
      read,
    );
  });
}

async function preview(address, file, refresh) {
  const found = await api.post(address, file, { query: { preview: true, lang: language() } });
  const fresh = found.students.filter(({ id }) => id === null).slice(0, SAMPLE);
  const columns = ["name", "id_number", "email", "section"].filter((name) => fresh.some((student) => student[name]));
  const after = async ({ added }) => {
    await refresh();
    toast(t("done", { n: added }));
  };
  ask(
    { title: t("check"), submit: t("import"), work: () => api.post(address, file), after },
    facts(...["added", "updated", "unchanged"].map((name) => [t(name), count(found[name])])),
    warningNotices(found.warnings),
    fresh.length > 0 &&
      scrolling(
        t("first"),
        h(
          "table",
          h("caption", { class: "hint" }, t("first")),
          h(
            "thead",
            h(
              "tr",
              columns.map((name) => h("th", { scope: "col" }, t(name))),
            ),
          ),
          h(
            "tbody",
            fresh.map((student) =>
              h(
                "tr",
                columns.map((name) => h("td", student[name])),
              ),
            ),
          ),
        ),
      ),
  );
}
