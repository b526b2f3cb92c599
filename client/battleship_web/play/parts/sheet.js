// A dialog that slides over the page, which app.js makes inert meanwhile.

import { h } from "../../common/dom.js";
import { button, iconButton } from "./widgets.js";

/** @import { Sheet, Context } from "../context.js" */

/** @type {Element | null} */
let opener = null;

/**
 * @param {Context} context
 * @param {Sheet} content
 */
export function sheet(context, { title, draw }) {
  const close = () => context.show(null);
  const dialog = { role: "dialog", "aria-modal": true, "aria-label": title, tabindex: -1 };
  /** @param {Event} event */
  const onclick = (event) => event.target !== event.currentTarget || close();
  return h(
    "div",
    { key: `sheet/${title}`, class: "veil", onclick },
    h(
      "div",
      { class: "sheet", ...dialog, mounted: takeFocus },
      h("div", { class: "sheet-head" }, h("h2", {}, title), iconButton("close", "Close", close)),
      h("div", { class: "stack" }, draw()),
    ),
  );
}

/** Call this after each drawing with no sheet, to return the focus to where it was. */
export function returnFocus() {
  if (opener instanceof HTMLElement) opener.focus({ preventScroll: true });
  opener = null;
}

/**
 * Ask before doing something that cannot be undone.
 * @template {{ title: string, warning: string | null }} Answer
 * @param {Context} context
 * @param {Answer[]} answers The ways to say yes. The first is what was asked for.
 * @param {(answer: Answer) => unknown} onAgree
 */
export function confirm(context, [asked, ...others], onAgree) {
  /** @param {Answer} answer */
  const yes = (answer) => {
    const agree = () => {
      context.show(null);
      onAgree(answer);
    };
    return button(answer.title, agree, { class: "danger guarded" });
  };
  const goBack = button("Go back", () => context.show(null));
  const draw = () => [
    h("p", {}, asked.warning),
    h("div", { class: "actions" }, goBack, yes(asked)),
    others.map((other) => [h("h3", {}, "Or go further"), h("p", {}, other.warning), yes(other)]),
  ];
  context.show({ title: `${asked.title}?`, draw, closesWithPhase: true });
}

/** @param {HTMLElement} dialog */
function takeFocus(dialog) {
  opener ??= document.activeElement;
  /** @type {HTMLElement} */ (dialog.querySelector("[autofocus]") ?? dialog).focus();
}
