// The lines said at a table or in the lobby, and a place to add one.

import { h, name } from "../../common/dom.js";
import { form, icon } from "./widgets.js";

/** @import { Context } from "../context.js" */

/**
 * @param {Context} context
 * @param {string | null} game
 */
export function chat(context, game) {
  const lines = context.session.chat.get(game) ?? [];

  /** @type {Parameters<typeof form>[1]} */
  const send = async (read, event) => {
    const text = read("text");
    const input = /** @type {HTMLFormElement} */ (event.target).text;
    if (!text.trim()) return;
    input.value = "";
    // A line that is refused comes back, so that nothing typed is lost.
    if (!(await context.attempt({ type: "chat", game, text }))) input.value = text + input.value;
    context.unsent.set(game, input.value);
  };
  const input = h("input", {
    name: "text",
    "aria-label": "Message",
    placeholder: "Say something",
    autocomplete: "off",
    enterkeyhint: "send",
    mounted: (node) => {
      node.value = context.unsent.get(game) ?? "";
    },
    oninput: (event) => context.unsent.set(game, event.target.value),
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
            { class: line.name === context.session.name ? "line own" : "line" },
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
