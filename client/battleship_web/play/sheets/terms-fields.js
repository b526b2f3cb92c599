// The fields for a game's terms, which a new game and a new tournament share.

import { h } from "../../common/dom.js";
import { offered, Terms } from "../model/terms.js";
import { field } from "../parts/widgets.js";

/**
 * @import { Content } from "../../common/dom.js"
 * @import { Context } from "../context.js"
 * @import { Entry } from "../state/api.js"
 */

/** It changes a game more than the other house rules, so it is not folded away with them. */
const SMALL_BOARD = "small_board";

/**
 * Terms to choose from, or nothing if the catalogue has not come.
 * @param {Context} context
 * @param {object} [from] The choices to start from, if not those made last.
 */
export function termsFor(context, from) {
  const { catalogue } = context.api;
  if (catalogue) return new Terms(catalogue, from);
  context.notify("The rules have not loaded yet. Try again in a moment.");
}

/** @param {Terms} terms */
export function rulesFields(terms) {
  const small = terms.houseRulesOffered.filter(({ name }) => name === SMALL_BOARD);
  return [
    oneOf("Rules", terms.catalogue.rule_sets, terms.chosen, "rules"),
    houseRules("For a shorter game", terms, small),
  ];
}

/** @param {Terms} terms */
export function hasOtherHouseRules(terms) {
  return terms.houseRules.some(({ name }) => name !== SMALL_BOARD);
}

/** @param {Terms} terms */
export function otherHouseRules(terms) {
  const others = terms.houseRulesOffered.filter(({ name }) => name !== SMALL_BOARD);
  return houseRules("House rules", terms, others);
}

/** @param {Terms} terms */
export function shipNames({ shipNamesOffered, chosen }) {
  return shipNamesOffered.length > 1 && oneOf("Ship names", shipNamesOffered, chosen, "shipNames");
}

/** @param {Terms} terms */
export function clockFields({ catalogue, chosen }, { hasPlacing = true } = {}) {
  /** @type {(label: string, key: "placement" | "turn") => ReturnType<typeof h>} */
  const seconds = (label, key) =>
    field(label, {
      type: "number",
      inputmode: "numeric",
      placeholder: "No limit",
      // Zero means no limit.
      min: 0,
      max: catalogue.limits.max_seconds,
      value: chosen[key] || null,
      oninput: (event) => Object.assign(chosen, { [key]: Number(event.target.value) }),
    });
  return h(
    "div",
    { key: "clock", class: "actions" },
    hasPlacing && seconds("Seconds to place", "placement"),
    seconds("Seconds a turn", "turn"),
  );
}

/**
 * @param {string} summary
 * @param {boolean} open
 * @param {Content[]} content
 */
export function folded(summary, open, ...content) {
  const body = h("div", { class: "stack" }, content);
  // A browser cannot point at a bad field that is folded away.
  /** @param {HTMLDetailsElement} details */
  const mounted = (details) =>
    details.addEventListener("invalid", () => details.setAttribute("open", ""), true);
  return h("details", { key: summary, open, mounted }, h("summary", {}, summary), body);
}

/**
 * Radio buttons that show and set `chosen[key]`.
 * @template {string} Key
 * @param {string} legend
 * @param {Entry[]} entries
 * @param {Record<Key, string>} chosen
 * @param {Key} key
 * @param {{ columns?: number }} [layout]
 */
export function oneOf(legend, entries, chosen, key, { columns } = {}) {
  const choose = (/** @type {string} */ name) => Object.assign(chosen, { [key]: name });
  return choices(legend, "radio", entries, [offered(entries, chosen[key])], choose, columns);
}

/**
 * @param {string} legend
 * @param {Terms} terms
 * @param {Entry[]} entries
 */
function houseRules(legend, terms, entries) {
  const toggle = (/** @type {string} */ name) => terms.toggleHouseRule(name);
  const columns = Math.min(entries.length, 2);
  return choices(legend, "checkbox", entries, terms.chosen.houseRules, toggle, columns);
}

/**
 * @param {string} legend
 * @param {"radio" | "checkbox"} type
 * @param {Entry[]} entries
 * @param {string[]} ticked
 * @param {(name: string) => unknown} choose
 */
function choices(legend, type, entries, ticked, choose, columns = entries.length === 3 ? 3 : 2) {
  // Three abreast leave no room for words, so only the chosen one is explained, below them.
  const isTight = columns === 3;
  const explained = entries.find((entry) => isTight && ticked.includes(entry.name));
  const options = entries.map(({ name, title, help, difficulty }) => {
    const box = { type, name: legend, checked: ticked.includes(name) };
    const words = h("span", {}, h("b", {}, title), h("small", {}, isTight ? difficulty : help));
    const input = h("input", { ...box, onchange: () => choose(name) });
    return h("label", { key: name, class: "choice" }, input, words);
  });
  return h(
    "fieldset",
    { key: legend },
    h("legend", { class: "label" }, legend),
    h("div", { class: "choices", "--columns": columns }, options),
    h("small", {}, explained?.help),
  );
}
