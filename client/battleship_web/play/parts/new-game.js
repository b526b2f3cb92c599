// The sheet on which a game's terms are chosen. The common choices come first.

import { h } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { Terms } from "../model/terms.js";
import { listed, named } from "../words.js";
import { field, form } from "./widgets.js";

/**
 * @import { Context } from "../context.js"
 * @import { Entry } from "../state/api.js"
 */

const FIRST = [
  { name: "random", title: "Coin toss" },
  { name: "me", title: "Me" },
  { name: "opponent", title: "Them" },
];

/**
 * @param {Context} context
 * @param {{ computer?: boolean, invite?: string }} against
 */
export function offerNewGame(context, against) {
  const { catalogue } = context.api;
  if (!catalogue) return context.notify("The rules have not loaded yet. Try again in a moment.");
  const terms = new Terms(catalogue);
  const { chosen } = terms;
  const isUnusual = terms.houseRules.length > 0 || chosen.placement > 0 || chosen.turn > 0;
  const [title, verb] = against.invite
    ? [`Challenge ${named(against.invite)}`, "Send the challenge"]
    : against.computer
      ? ["Play the computer", "Start"]
      : ["New table", "Open the table"];

  /** @type {(legend: string, key: "rules" | "level" | "shipNames" | "first", entries: Entry[], value: string) => ReturnType<typeof h>} */
  const oneOf = (legend, key, entries, value) =>
    choices(legend, "radio", entries, [value], (name) => {
      chosen[key] = name;
    });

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

  const shipNames = () =>
    terms.shipNamesOffered.map(({ name, ships }) => ({
      name,
      title: name,
      help: listed(ships.map((ship) => ship.name)),
    }));

  const open = () => {
    const create = findAction(context.session.lobby, "create");
    if (create) act(context, create, terms.settle(against));
    else context.notify("Finish or leave your game first.");
  };

  const draw = () =>
    form(
      { class: "stack" },
      open,
      against.computer && oneOf("Level", "level", catalogue.levels, terms.level),
      oneOf("Rules", "rules", catalogue.rule_sets, terms.rules),
      h(
        "details",
        { open: isUnusual },
        h("summary", {}, "House rules and clocks"),
        h(
          "div",
          { class: "stack" },
          choices("House rules", "checkbox", terms.houseRulesOffered, chosen.houseRules, (name) =>
            terms.toggleHouseRule(name),
          ),
          h(
            "div",
            { class: "actions" },
            seconds("Seconds to place", "placement"),
            seconds("Seconds a turn", "turn"),
          ),
          oneOf("Who fires first", "first", FIRST, chosen.first),
          shipNames().length > 1 && oneOf("Ship names", "shipNames", shipNames(), terms.shipNames),
        ),
      ),
      h("button", { class: "primary large pinned" }, verb),
    );
  context.show({ title, draw });
}

/**
 * @param {string} legend
 * @param {"radio" | "checkbox"} type
 * @param {Entry[]} entries
 * @param {string[]} ticked
 * @param {(name: string) => void} choose
 */
function choices(legend, type, entries, ticked, choose) {
  // Three abreast leave no room for words, so only the chosen one is explained, below them.
  const isTight = entries.length === 3;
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
    h("div", { class: "choices", "--columns": isTight ? 3 : 2 }, options),
    h("small", {}, explained?.help),
  );
}
