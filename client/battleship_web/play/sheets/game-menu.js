// What else can be done in a game: the rules, the shots so far, and leaving.

import { h } from "../../common/dom.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { legend } from "../parts/legend.js";
import { confirm } from "../parts/sheet.js";
import { shotLog } from "../parts/shot-log.js";
import { HOW_TO_PLAY, teamLists } from "../parts/teams.js";
import { button, list, row } from "../parts/widgets.js";
import { theTournament } from "../words.js";
import { offerInvitation, playerMenu } from "./player-menu.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

const KEYS = [
  "Placing: the arrows move a ship, R rotates it, N picks the next, S shuffles, and Enter is Ready.",
  "Firing: type a square such as D7, or use the arrows. Space adds to a salvo, P makes a note, and Enter fires.",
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
  const drawTeams = () => {
    const record = context.session.records.get(code);
    return (
      record && [
        teamLists(context, record.view),
        button("Invite people", () => offerInvitation(context, code)),
      ]
    );
  };
  const draw = () => {
    const record = context.session.records.get(code);
    if (!record) return null;
    const { tournament, turn, teams } = record.view;
    const actions = record.isOver
      ? []
      : ownActions(record.view, "place", "unready", "fire", "hint", "pick");
    const withdraw = record.isMine && findAction(context.session.bracket(tournament), "withdraw");
    return h(
      "div",
      { class: "menu" },
      button("Rules and marks", () => showRules(context, record)),
      turn > 0 &&
        button("Every shot so far", () => context.show({ title: "Every shot", draw: drawShots }), {
          key: "shots",
        }),
      tournament &&
        button(theTournament(context.session.bracket(tournament)), () =>
          context.go(`tournament/${tournament}`),
        ),
      teams && button("The teams", () => context.show({ title: "The teams", draw: drawTeams })),
      actionButton(context, findAction(record.view, "feature")),
      playerMenu(context),
      actions.map((it) =>
        actionButton(context, it, { key: it.title, class: Boolean(it.warning) && "risky" }),
      ),
      withdraw && button("Leave the tournament", () => act(context, withdraw), { class: "risky" }),
    );
  };
  context.show({ title: "Menu", draw });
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
  const { rules, clock, head_start_terms, teams } = record.view;
  const { rule_sets = [], house_rules = [] } = context.api.catalogue ?? {};
  const inPlay = [rules.name, ...rules.house_rules];
  const entries = [...rule_sets, ...house_rules].filter(({ name }) => inPlay.includes(name));
  const clockHelp = "When it runs out, what you have chosen is sent, and chance does the rest.";
  const rows = entries.map((it) => row(it.name, it.title, it.help));
  const draw = () => [
    h("p", {}, "Sink the other fleet before yours is sunk."),
    teams && h("p", {}, HOW_TO_PLAY),
    head_start_terms && h("p", {}, `Head start: ${head_start_terms}.`),
    list([...rows, clock && row("clock", "Clock", clockHelp)], ""),
    h("ul", { class: "legend" }, legend(rules, { hasClock: Boolean(clock?.turn) })),
    KEYS.map((keys) => h("p", { class: "quiet keyboard-only" }, keys)),
  ];
  context.show({ title: "Rules and marks", draw });
}
