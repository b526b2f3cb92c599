// The lines said at a table or in the lobby, and a place to add one.

import { h, name } from "../../common/dom.js";
import { form, icon } from "./widgets.js";

/** @import { Shell } from "../shell.js" */

/**
 * @param {Shell} shell
 * @param {string | null} game
 */
export function chat(shell, game) {
  const lines = shell.session.chat.get(game) ?? [];

  /** @type {Parameters<typeof form>[1]} */
  const send = async (read, event) => {
    const text = read("text");
    const input = /** @type {HTMLFormElement} */ (event.target).text;
    if (!text.trim()) return;
    input.value = "";
    // A line that is refused comes back, so that nothing typed is lost.
    if (!(await shell.attempt({ type: "chat", game, text }))) input.value = text + input.value;
    shell.unsent.set(game, input.value);
  };
  const input = h("input", {
    name: "text",
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    mounted: (node) => {
      node.value = shell.unsent.get(game) ?? "";
    },
    oninput: (event) => shell.unsent.set(game, event.target.value),
  });

  return h(
    "div",
    { class: "chat" },
    h(
      "div",
      { class: "lines", role: "log", "aria-label": "Messages", tabindex: 0 },
      h(
        "div",
        {},
        lines.length === 0 && h("p", { class: "empty" }, "Nobody has said anything yet."),
        lines.map((line) =>
          h(
            "p",
            { class: line.name === shell.session.name ? "line own" : "line" },
            name(line.name),
            h("span", { dir: "auto" }, line.text),
          ),
        ),
      ),
    ),
    form(
      {},
      send,
      input,
      h("button", { class: "round primary", "aria-label": "Send" }, icon("send")),
    ),
  );
}
