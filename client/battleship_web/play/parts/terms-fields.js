// The fields for a game's terms, which a new table and a new tournament share.

import { h } from "../../common/dom.js";
import { field } from "./widgets.js";

/**
 * @import { Terms } from "../model/terms.js"
 * @import { Entry } from "../state/api.js"
 */

/** It changes a game more than the other house rules, so it is not folded away with them. */
const SMALL_BOARD = "small_board";

/** @param {Terms} terms */
export function rulesFields(terms) {
  const small = terms.houseRulesOffered.filter(({ name }) => name === SMALL_BOARD);
  return [
    oneOf("Rules", terms.catalogue.rule_sets, terms.rules, (name) => {
      terms.chosen.rules = name;
    }),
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
export function shipNames(terms) {
  const offered = terms.shipNamesOffered;
  const choose = (/** @type {string} */ name) => Object.assign(terms.chosen, { shipNames: name });
  return offered.length > 1 && oneOf("Ship names", offered, terms.shipNames, choose);
}

/** @param {Terms} terms */
export function clockFields({ catalogue, chosen }) {
  /** @type {(label: string, key: "placement" | "turn") => ReturnType<typeof h>} */
  const seconds = (label, key) =>
    field(label, {
      type: "number",
      inputmode: "numeric",
      placeholder: "No limit",
      min: catalogue.limits.min_seconds,
      max: catalogue.limits.max_seconds,
      value: chosen[key] || null,
      oninput: (event) => {
        chosen[key] = Number(event.target.value);
      },
    });
  return h(
    "div",
    { key: "clock", class: "actions" },
    seconds("Seconds to place", "placement"),
    seconds("Seconds a turn", "turn"),
  );
}

/**
 * @param {string} summary
 * @param {boolean} open
 * @param {import("../../common/dom.js").Content[]} content
 */
export function folded(summary, open, ...content) {
  const body = h("div", { class: "stack" }, content);
  return h("details", { key: summary, open }, h("summary", {}, summary), body);
}

/**
 * @param {string} legend
 * @param {Entry[]} entries
 * @param {string} value
 * @param {(name: string) => unknown} choose
 */
export function oneOf(legend, entries, value, choose) {
  return choices(legend, "radio", entries, [value], choose);
}

/**
 * The same in one column, for entries with much to say.
 * @type {typeof oneOf}
 */
export function oneOfListed(legend, entries, value, choose) {
  return choices(legend, "radio", entries, [value], choose, 1);
}

/**
 * @param {string} legend
 * @param {Terms} terms
 * @param {Entry[]} entries
 */
function houseRules(legend, terms, entries) {
  const toggle = (/** @type {string} */ name) => terms.toggleHouseRule(name);
  return choices(
    legend,
    "checkbox",
    entries,
    terms.chosen.houseRules,
    toggle,
    Math.min(entries.length, 2),
  );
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
  const options = entries.map(({ name, title, help }) =>
    h(
      "label",
      { key: name, class: "choice" },
      h("input", {
        type,
        name: legend,
        checked: ticked.includes(name),
        onchange: () => choose(name),
      }),
      h("span", {}, h("b", {}, title), !isTight && h("small", {}, help)),
    ),
  );
  return h(
    "fieldset",
    { key: legend },
    h("legend", { class: "label" }, legend),
    h("div", { class: "choices", "--columns": columns }, options),
    h("small", {}, explained?.help),
  );
}
