// A sentence about a wait, with the times that go with it.

import { h } from "../../common/dom.js";
import { timing } from "../../common/time.js";
import { verbatim } from "./verbatim.js";

/**
 * @param {{ text: string } & Parameters<typeof timing>[0]} wait
 * @param {number} age Seconds since the server told of it.
 * @param {string[]} names Those that the sentence may hold.
 */
export function waitingWords(wait, age, names) {
  // A screen reader is spared a time that changes every second.
  const time = h("span", { "aria-live": "off" }, timing(wait, age));
  return h("span", {}, verbatim(wait.text, names), " ", time);
}
