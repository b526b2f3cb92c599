// The sheet on which a game's terms are chosen. The common choices come first.

import { h } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { Terms } from "../model/terms.js";
import { form } from "../parts/widgets.js";
import { named } from "../words.js";
import {
  clockFields,
  folded,
  hasOtherHouseRules,
  oneOf,
  otherHouseRules,
  rulesFields,
  shipNames,
} from "./terms-fields.js";

/** @import { Context } from "../context.js" */

const FIRST = [
  { name: "random", title: "Coin toss" },
  { name: "me", title: "Me" },
  { name: "opponent", title: "Them" },
];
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
  const { catalogue } = context.api;
  if (!catalogue) return context.notify("The rules have not loaded yet. Try again in a moment.");
  const terms = new Terms(catalogue);
  const { chosen } = terms;
  const isUnusual = hasOtherHouseRules(terms) || chosen.placement > 0 || chosen.turn > 0;
  const [title, verb] = against.invite
    ? [`Challenge ${named(against.invite)}`, "Send the challenge"]
    : against.computer
      ? ["Play the computer", "Start"]
      : ["New table", "Open the table"];

  const open = () => {
    const create = findAction(context.session.lobby, against.invite ? "challenge" : "create");
    if (create) act(context, create, terms.choose(against));
    else context.notify("Finish or leave your game first.");
  };

  const draw = () =>
    form(
      open,
      against.computer && oneOf("Level", catalogue.levels, chosen, "level"),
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
