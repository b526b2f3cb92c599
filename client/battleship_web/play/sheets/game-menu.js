// What else can be done at a table: the rules, the shots so far, and leaving.

import { legend } from "../../common/board.js";
import { h } from "../../common/dom.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { confirm } from "../parts/sheet.js";
import { shotLog } from "../parts/shot-log.js";
import { button, list, row } from "../parts/widgets.js";
import { playerMenu } from "./player-menu.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

const KEYS = [
  "Placing: the arrows move a ship, R turns it, N picks the next, S shuffles, and Enter is Ready.",
  "Firing: type a cell such as D7, or use the arrows. Space adds to a salvo, P pencils, and Enter fires.",
];

/**
 * @param {Context} context
 * @param {string} code
 */
export function showGameMenu(context, code) {
  const drawShots = () => {
    const record = context.session.records.get(code);
    return record && shotLog(record);
  };
  const draw = () => {
    const record = context.session.records.get(code);
    if (!record) return null;
    const { tournament, turn } = record.view;
    const actions = record.isOver
      ? []
      : ownActions(record.view, "place", "unready", "fire", "hint");
    const withdraw = record.isMine && findAction(context.session.bracket(tournament), "withdraw");
    return h(
      "div",
      { class: "menu" },
      button("Rules and marks", () => showRules(context, record)),
      turn > 0 &&
        button("Every shot so far", () => context.show({ title: "Every shot", draw: drawShots }), {
          key: "shots",
        }),
      tournament && button("The tournament", () => context.go(`tournament/${tournament}`)),
      playerMenu(context),
      actions.map((it) => actionButton(context, it, { class: Boolean(it.warning) && "risky" })),
      withdraw &&
        button("Withdraw from the tournament", () => act(context, withdraw), { class: "risky" }),
    );
  };
  context.show({ title: `Game ${code}`, draw });
}

/**
 * Ask before Back takes the player away from a game that goes on without them.
 * @param {Context} context
 * @param {GameRecord} record
 */
export function askToStepAway(context, { view }) {
  const clock = view.clock ? ", and so does its clock" : "";
  const warning = `The game goes on${clock}. You can come back to it from the lobby.`;
  confirm(context, [{ title: "Go to the lobby", warning }], () => context.go("play"));
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function showRules(context, record) {
  const { rules, clock, head_start_terms } = record.view;
  const { rule_sets = [], house_rules = [] } = context.api.catalogue ?? {};
  const inPlay = [rules.name, ...rules.house_rules];
  const entries = [...rule_sets, ...house_rules].filter(({ name }) => inPlay.includes(name));
  const clockHelp = "When it runs out, what you have chosen is sent, and chance does the rest.";
  const rows = entries.map((it) => row(it.name, it.title, it.help));
  const draw = () => [
    h("p", {}, "Sink the other fleet before yours is sunk."),
    head_start_terms && h("p", {}, `Head start: ${head_start_terms}.`),
    list([...rows, clock && row("clock", "Clock", clockHelp)], ""),
    h("ul", { class: "legend" }, legend([rules], { hasClock: Boolean(clock?.turn) })),
    KEYS.map((keys) => h("p", { class: "quiet keyboard-only" }, keys)),
  ];
  context.show({ title: "Rules and marks", draw });
}
