// Keeps the names and cells in a sentence out of the browser's translation.

import { h } from "../../common/dom.js";

/** @import { GameRecord } from "../../common/record.js" */

/**
 * @param {string} sentence
 * @param {string[]} [words] Names and codes that it may hold.
 */
export function verbatim(sentence, words = []) {
  const escaped = [...words]
    .sort((one, other) => other.length - one.length)
    .map((word) => word.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  // Safari 15 cannot look behind, so what comes before the word is a group of its own.
  const kept = new RegExp(
    `(^|[\\s(\u2068])(${[...escaped, "[A-Z]\\d\\d?"].join("|")})(?![\\p{L}\\d])`,
    "u",
  );
  const parts = sentence
    .split(kept)
    .map((part, i) => (i % 3 === 2 ? h("span", { translate: "no" }, part) : part));
  return h("span", {}, parts);
}

/**
 * The players' names and the game's code.
 * @param {GameRecord} record
 */
export function namesIn(record) {
  return [record.code, ...record.view.players.map(({ name }) => name)];
}
