// What else can be done at a table: the rules, the shots so far, claiming, and leaving.

import { legend } from "../../common/board.js";
import { h } from "../../common/dom.js";
import { playerMenu } from "../parts/player-menu.js";
import { confirm } from "../parts/sheet.js";
import { button, list, row } from "../parts/widgets.js";
import { answer, minutes, named } from "../words.js";
import { offerWithdrawal } from "./tournament.js";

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
    const isPlaying = record.isMine && !record.isOver;
    return h(
      "div",
      { class: "menu" },
      button("Rules and marks", () => showRules(context, record)),
      turn > 0 && button("Every shot so far", () => showShots(context, record), { key: "shots" }),
      tournament && button("The tournament", () => context.go(`tournament/${tournament}`)),
      playerMenu(context),
      isPlaying && leaveButton(context, record),
      isPlaying &&
        tournament &&
        button("Withdraw from the tournament", () => offerWithdrawal(context, tournament), {
          class: "risky",
        }),
    );
  };
  context.show({ title: `Game ${code}`, draw });
}

/**
 * A few words on an opponent who has gone, or null.
 * @param {GameRecord} record
 */
export function absence(record) {
  const isAway = record.view.claim_in !== null && !record.isOver;
  return isAway ? `${named(record.name(record.far))} is offline` : null;
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
export function claimButton(context, record) {
  const wait = record.claimIn(context.session.connection.now());
  if (wait === null) return null;
  const words = {
    question: "Claim the win?",
    detail: `${named(record.name(record.far))} has been gone a while. You can also keep waiting.`,
    yes: "Claim",
  };
  const claim = () =>
    confirm(context, words, () => context.attempt({ type: "claim", game: record.code }));
  return button(wait ? `Claim in ${minutes(wait)}` : "Claim the win", claim, {
    key: "claim",
    class: "claim",
    disabled: wait > 0,
  });
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function leaveButton(context, record) {
  const isLoss = !record.isPlacing || record.view.tournament;
  const words = isLoss
    ? { question: "Resign this game?", detail: "It counts as a loss.", yes: "Resign" }
    : { question: "Leave this table?", detail: "The game is cancelled.", yes: "Leave" };
  const leave = async () => {
    const left = await context.attempt({ type: "resign", game: record.code });
    if (left && !isLoss) context.go("play", { replace: true });
  };
  const label = isLoss ? "Resign" : "Leave the table";
  return button(label, () => confirm(context, words, leave), { key: "leave", class: "risky" });
}

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
function showRules(context, { view: { rules, clock } }) {
  const entries = [
    context.api.describe("rule_sets", rules.name),
    ...rules.house_rules.map((rule) => context.api.describe("house_rules", rule)),
  ];
  const timing = "When it runs out, what you have chosen is sent, and chance does the rest.";
  const draw = () =>
    h(
      "div",
      { class: "stack" },
      h("p", {}, "Sink the other fleet before yours is sunk."),
      list(
        [
          ...entries.map((it) => row(it.name, it.title, it.help)),
          clock && row("clock", "Clock", timing),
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
  const rows = record.view.volleys.map((volley) =>
    h("li", { class: "row" }, answer(record, volley)),
  );
  rows.reverse();
  context.show({ title: "Every shot, newest first", draw: () => list(rows, "") });
}
