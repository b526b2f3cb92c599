// The one place on a game's page where news appears. Its size is fixed, so nothing else moves.

import { h } from "../../common/dom.js";
import { notices, toast } from "./notices.js";
import { button, icon } from "./widgets.js";

/**
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 *
 * @typedef {object} Message
 * @property {string} id
 * @property {number} urgency From 0, for what can wait, to 3, for what needs an answer now.
 * @property {(place: number) => Content} draw
 */

/**
 * Something that the page itself has to say, if there are any words.
 * @param {string} id
 * @param {Content} words
 * @param {{ isUrgent?: boolean, isQuiet?: boolean, action?: Content, look?: string }} [options]
 * @returns {Message[]}
 */
export function message(id, words, { isUrgent, isQuiet, action, look = "" } = {}) {
  const draw = () => h("div", { key: id, class: `message ${look}` }, h("p", {}, words), action);
  return words ? [{ id, urgency: isUrgent ? 2 : isQuiet ? 0 : 1, draw }] : [];
}

export class Strip {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    /** @type {Message[]} The first is in sight: the most urgent, and of those the newest. */
    this.messages = [];
  }

  /**
   * @param {Message[]} own The page's messages, which join the night's notices.
   * @param {Content} resting What to show when there are none.
   */
  draw(own, resting) {
    const { context } = this;
    /** @param {Message} it */
    const age = (it) => this.messages.findIndex(({ id }) => id === it.id);
    this.messages = [...own, ...notices(context)].sort(
      (one, other) => other.urgency - one.urgency || age(one) - age(other),
    );
    const { length } = this.messages;
    const drawAll = () => this.messages.map(({ draw }, place) => draw(place));
    const drawSheet = () => [drawAll(), h("p", { class: "quiet" }, resting)];
    const readAll = () => context.show({ title: "Messages", draw: drawSheet });
    const mustWait = context.toast?.isAside && this.messages[0]?.urgency > 1;
    const passing = !context.sheet && !mustWait && toast(context);
    return h(
      "section",
      { class: "strip", "aria-label": "Notices" },
      h(
        "div",
        { class: "notices", tabindex: length > 1 && 0, "data-covered": Boolean(passing) },
        length > 0 ? drawAll() : h("div", { class: "message resting" }, h("p", {}, resting)),
      ),
      passing,
      button(length > 1 ? `${length - 1} more` : icon("down"), readAll, {
        class: "plain more",
        "aria-label": length <= 1 ? "Read in full" : null,
      }),
    );
  }
}
