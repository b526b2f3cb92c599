// What else can be done at a table: the rules, the shots so far, claiming, and leaving.

import { legend } from "../../common/board.js";
import { h } from "../../common/dom.js";
import { minutes } from "../../common/time.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { playerMenu } from "../parts/player-menu.js";
import { button, lines, list, row } from "../parts/widgets.js";
import { answer } from "../words.js";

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
export function openGameMenu(context, code) {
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
      turn > 0 && button("Every shot so far", () => showShots(context, record), { key: "shots" }),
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
 * The button that claims the win or, until then, the countdown to it.
 * @param {Context} context
 * @param {GameRecord} record
 */
export function claimButton(context, record) {
  const { view } = record;
  const left =
    view.claim_in && minutes(view.claim_in - record.age(context.session.connection.now()));
  const claim = findAction(view, "claim");
  if (left && !claim) return h("button", { class: "claim", disabled: true }, `Claim in ${left}`);
  return actionButton(context, claim, { class: "claim" });
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function showRules(context, { view: { rules, clock } }) {
  const { rule_sets = [], house_rules = [] } = context.api.catalogue ?? {};
  const inPlay = [rules.name, ...rules.house_rules];
  const entries = [...rule_sets, ...house_rules].filter(({ name }) => inPlay.includes(name));
  const clockHelp = "When it runs out, what you have chosen is sent, and chance does the rest.";
  const draw = () =>
    h(
      "div",
      { class: "stack" },
      h("p", {}, "Sink the other fleet before yours is sunk."),
      list(
        [
          ...entries.map((it) => row(it.name, it.title, it.help)),
          clock && row("clock", "Clock", clockHelp),
        ],
        "",
      ),
      h("ul", { class: "legend" }, legend([rules])),
      KEYS.map((keys) => h("p", { class: "quiet keyboard-only" }, keys)),
    );
  context.show({ title: "Rules and marks", draw });
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function showShots(context, record) {
  const shots = record.view.volleys.map((volley) => answer(record, volley)).reverse();
  context.show({ title: "Every shot, newest first", draw: () => lines(shots) });
}
