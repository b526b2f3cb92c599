// The lines said in a game or in the lobby, and a place to add one.

import { h } from "../../common/dom.js";
import { person } from "../sheets/record.js";
import { reactions } from "./reactions.js";
import { icon } from "./widgets.js";

/** @import { Context } from "../context.js" */

/**
 * @param {Context} context
 * @param {string | null} game
 */
export function chat(context, game) {
  const lines = context.session.chat.get(game) ?? [];

  /** @param {SubmitEvent & { target: HTMLFormElement }} event */
  const send = async (event) => {
    event.preventDefault();
    const input = event.target.text;
    const text = input.value;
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

  const said = lines.map((line) =>
    h(
      "p",
      {
        key: line,
        class: line.name === context.session.name ? "line own" : "line",
        mounted: holdStill,
      },
      person(context, line.name),
      h("span", { dir: "auto" }, line.text),
    ),
  );
  const silence = h("p", { class: "empty" }, "Nobody has said anything yet.");
  const log = { role: "log", "aria-label": "Messages", tabindex: 0 };
  const submit = h("button", { class: "round primary", "aria-label": "Send" }, icon("send"));
  return h(
    "div",
    { class: "chat" },
    h("div", { class: "lines", ...log }, h("div", {}, said.length > 0 ? said : silence)),
    game && reactions(context),
    h("form", { onsubmit: send }, input, submit),
  );
}

/**
 * The list is anchored at its foot, so a new line would push up the older one that is being read.
 * @param {HTMLElement} line
 */
function holdStill(line) {
  const list = line.closest(".lines");
  const above = line.previousElementSibling;
  if (!list || !above || line.nextSibling || list.scrollTop > -line.offsetHeight / 2) return;
  list.scrollTop -= line.getBoundingClientRect().bottom - above.getBoundingClientRect().bottom;
}
