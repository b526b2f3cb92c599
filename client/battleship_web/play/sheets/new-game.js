// The sheets on which a game's terms are chosen. The common choices come first.

import { h } from "../../common/dom.js";
import { named } from "../../common/text.js";
import { act, findAction } from "../actions.js";
import { AS_TYPED, field, form } from "../parts/widgets.js";
import {
  clockFields,
  folded,
  hasOtherHouseRules,
  oneOf,
  otherHouseRules,
  rulesFields,
  shipNames,
  termsFor,
} from "./terms-fields.js";

/**
 * @import { Action } from "protocol"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 * @import { Terms } from "../model/terms.js"
 */

const FIRST = [
  { name: "random", title: "Coin toss" },
  { name: "me", title: "Me" },
  { name: "opponent", title: "Them" },
];
const SIDES = [
  { name: "teams", title: "Two teams" },
  { name: "computer", title: "Everyone against the computer" },
];
const TEAMS = ["Red", "Blue"];
const TEAM_TURN_SECONDS = 15;
const HELPED = [
  { name: "", title: "None", help: "Extra turns even out a game with a child." },
  { name: "me", title: "For me" },
  { name: "opponent", title: "For them" },
];

/**
 * @param {Context} context
 * @param {{ computer?: boolean, invite?: string }} against
 */
export function offerNewGame(context, against) {
  const terms = termsFor(context);
  if (!terms) return;
  const { chosen } = terms;
  const isUnusual = hasOtherHouseRules(terms) || chosen.placement > 0 || chosen.turn > 0;
  const [title, verb] = against.invite
    ? [`Challenge ${named(against.invite)}`, "Send the challenge"]
    : against.computer
      ? ["Play the computer", "Start"]
      : ["New game", "Wait for an opponent"];

  const open = () => {
    const create = findAction(context.session.lobby, against.invite ? "challenge" : "create");
    if (create) act(context, create, terms.choose(against));
    else context.notify("Finish or leave your game first.");
  };

  const draw = () =>
    form(
      open,
      against.computer && oneOf("Level", terms.catalogue.levels, terms.chosen, "level"),
      rulesFields(terms),
      folded("Head start", false, headStartFields(terms)),
      folded(
        "House rules and clocks",
        isUnusual,
        otherHouseRules(terms),
        clockFields(terms),
        oneOf("Who fires first", FIRST, chosen, "first"),
        shipNames(terms),
      ),
      h("button", { class: "primary large pinned" }, verb),
    );
  context.show({ title, draw });
}

/**
 * A team battle on other terms than the usual ones.
 * @param {Context} context
 */
export function offerTeamBattle(context) {
  const terms = termsFor(context, { rules: "salvo", turn: TEAM_TURN_SECONDS });
  if (!terms) return;
  const sides = { kind: "teams" };
  /** @param {(field: string) => string} read */
  const open = (read) => {
    const create = findAction(context.session.lobby, "team_battle");
    if (!create) return context.notify("Finish or leave your game first.");
    const { rules, level } = terms.chosen;
    const teams = TEAMS.map((usual) => read(usual).trim() || usual);
    const against = sides.kind === "teams" ? { teams } : { opponent: level };
    act(context, create, { rules, options: terms.options, ...against });
  };
  const names = TEAMS.map((usual) =>
    field(`${usual} team's name`, { ...AS_TYPED, name: usual, placeholder: usual }),
  );
  const draw = () =>
    form(
      open,
      oneOf("Who plays", SIDES, sides, "kind"),
      sides.kind === "teams"
        ? h("div", { class: "actions" }, names)
        : oneOf("Level", terms.catalogue.levels, terms.chosen, "level"),
      rulesFields(terms),
      folded(
        "House rules and clocks",
        false,
        otherHouseRules(terms),
        clockFields(terms, { hasPlacing: false }),
      ),
      h("button", { class: "primary large pinned" }, "Let people join"),
    );
  context.show({ title: "Set up a team battle", draw });
}

/**
 * A rematch under other rules. The score carries on.
 * @param {Context} context
 * @param {GameRecord} record
 * @param {Action} rematch
 */
export function offerOtherRules(context, { view }, rematch) {
  const terms = termsFor(context, {
    rules: view.rules.name,
    houseRules: view.rules.house_rules,
    ...view.clock,
  });
  if (!terms) return;
  const propose = async () => {
    const choices = { rules: terms.chosen.rules, options: terms.options };
    if (await act(context, rematch, choices)) context.show(null);
  };
  const draw = () =>
    form(
      propose,
      rulesFields(terms),
      folded("House rules and clocks", false, otherHouseRules(terms), clockFields(terms)),
      h("button", { class: "primary large pinned" }, "Ask for a rematch"),
    );
  context.show({ title: "Rematch with other rules", draw });
}

/** @param {Terms} terms */
function headStartFields({ catalogue, headStart }) {
  const who = headStart.player === "me" ? "You get" : "They get";
  const sizes = catalogue.head_starts.map(({ every, title, help }) => ({
    name: String(every),
    title,
    help: `${who} ${help}.`,
  }));
  return [
    oneOf("Extra turns", HELPED, headStart, "player"),
    headStart.player && oneOf("How many", sizes, headStart, "every", { columns: 1 }),
  ];
}
