import { api } from "../../core/api.js";
import { language } from "../../core/i18n.js";
import { button } from "../../ui/buttons.js";

const LONGEST_NAME = 80;

/** `act` is an action card's. `work(options)` saves the file. */
export function downloadButton(label, act, work) {
  return button(label, () => act(work), { icon: "download" });
}

/** Work for `downloadButton`. The file is named after `title`, less what a file system may forbid. */
export function saving(address, title, ending, query) {
  const words = title.match(/[\p{L}\p{N}]+/gu) ?? ["pathmark"];
  const name = words.join("-").slice(0, LONGEST_NAME) + ending;
  return (options) => api.download(address, name, { ...options, query: { lang: language(), ...query } });
}
