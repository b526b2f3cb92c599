// Draws a sentence so that a browser's translation leaves its names and cells alone.

import { h } from "../../common/dom.js";

/** @type {Set<string>} */
const names = new Set();
let pattern = patternOfNamesAndCells();

/** @param {string[]} met Names that sentences may hold from now on. */
export function learnNames(met) {
  if (met.every((name) => names.has(name))) return;
  for (const name of met) names.add(name);
  pattern = patternOfNamesAndCells();
}

/** @param {string} text */
export function sentence(text) {
  const parts = text.split(pattern);
  const drawn = parts.map((part, i) => (i % 3 === 2 ? h("span", { translate: "no" }, part) : part));
  return h("span", {}, drawn);
}

/** Safari 15 cannot look behind, so what comes before the name is a group of its own. */
function patternOfNamesAndCells() {
  const escaped = [...names]
    .sort((one, other) => other.length - one.length)
    .map((name) => name.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&"));
  const either = [...escaped, "[A-Z]\\d\\d?"].join("|");
  return new RegExp(`(^|[\\s(\u2068])(${either})(?![\\p{L}\\d])`, "u");
}
