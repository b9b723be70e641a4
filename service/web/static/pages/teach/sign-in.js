// The teacher's key.

import { ApiError, client, key } from "../../core/api.js";
import { fill, h } from "../../core/dom.js";
import { texts } from "../../core/i18n.js";
import { button } from "../../ui/buttons.js";
import { field } from "../../ui/fields.js";
import { form } from "../../ui/forms.js";

const t = texts({
  title: ["Sign in to teach", "Đăng nhập để giảng dạy"],
  lead: [
    "Set homework on which each student has a problem of their own, and take the marks to your gradebook.",
    "Giao bài tập với đề riêng cho từng sinh viên, rồi đưa điểm vào sổ điểm của bạn.",
  ],
  key: ["Teacher's key", "Khóa của giảng viên"],
  hint: [
    "Whoever runs the server has it (PATHMARK_KEY). It is forgotten when this tab is closed. Students need no key: they open their own link.",
    "Người quản trị máy chủ giữ khóa này (PATHMARK_KEY). Khóa sẽ bị xóa khi bạn đóng thẻ này. Sinh viên không cần khóa, chỉ cần mở liên kết riêng.",
  ],
  refused: ["That is not the teacher's key.", "Đây không phải là khóa của giảng viên."],
  signIn: ["Sign in", "Đăng nhập"],
  signOut: ["Sign out", "Đăng xuất"],
});

const SENDABLE = /^[ -~]+$/;

export async function needsKey(signal) {
  const health = await fetch("/healthz", { signal })
    .then((reply) => reply.json())
    .catch(() => ({}));
  return health.key_required ?? Boolean(key.get());
}

/** Show the form, and resolve once a key has been accepted. */
export function signIn({ root, signal, setTitle }) {
  return new Promise((resolve) => {
    const input = h("input", { type: "password", autocomplete: "current-password" });
    const refused = new ApiError({
      status: 401,
      detail: t("refused"),
      errors: [{ pointer: "/key", detail: t("refused") }],
    });
    const onSubmit = async () => {
      const typed = input.value.trim();
      if (!SENDABLE.test(typed)) throw refused;
      await client(typed)
        .get("/classes", { signal })
        .catch((error) => {
          throw [401, 403].includes(error.status) ? refused : error;
        });
      key.set(typed);
      resolve();
    };
    setTitle(t("title"));
    fill(
      root,
      form(
        { onSubmit, submit: t("signIn"), class: "card stack sign-in" },
        h("h1", t("title")),
        h("p", { class: "lead" }, t("lead")),
        field(t("key"), input, { hint: t("hint"), pointer: "/key" }),
      ),
    );
  });
}

export function signOutButton() {
  return button(t("signOut"), () => {
    key.set(null);
    location.reload();
  });
}
