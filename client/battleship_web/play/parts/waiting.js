// A sentence about a wait, with the times that go with it.

import { h } from "../../common/dom.js";
import { timing } from "../../common/time.js";
import { sentence } from "./sentence.js";

/**
 * @param {{ text: string } & Parameters<typeof timing>[0]} wait
 * @param {number} age Seconds since the server told of it.
 */
export function waitingWords(wait, age) {
  const time = timing(wait, age);
  return h("span", {}, sentence(wait.text), " ", time && h("span", { role: "timer" }, time));
}
