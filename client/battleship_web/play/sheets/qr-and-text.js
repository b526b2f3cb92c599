// Two kinds of sheet that several menus open: a QR code to scan, and a line to type.

import { h } from "../../common/dom.js";
import { field, form, qrCode } from "../parts/widgets.js";

/**
 * @import { Attributes, Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 */

/**
 * @param {Context} context
 * @param {string} title
 * @param {Record<string, string>} query What the code adds to this page's address.
 * @param {Content[]} lines
 */
export function showQrCode(context, title, query, ...lines) {
  const words = lines.map((line) => line && h("div", {}, line));
  const draw = () => h("div", { class: "stack centred" }, qrCode(context, query, "QR code"), words);
  context.show({ title, draw, closesWithPhase: "game" in query });
}

/**
 * @param {Context} context
 * @param {{ title: string, label: string, verb: string, input?: Attributes }} question
 * @param {(text: string) => Promise<unknown>} send Gives nothing if refused, and the sheet stays.
 */
export function askForText(context, { title, label, verb, input }, send) {
  const draw = () =>
    form(
      async (read) => (await send(read("text"))) && context.show(null),
      field(label, { name: "text", required: true, autofocus: true, ...input }),
      h("button", { class: "primary" }, verb),
    );
  context.show({ title, draw });
}
