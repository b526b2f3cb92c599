// One tournament: entering it, who it waits for, its bracket, and its podium.

import { h, name } from "../../common/dom.js";
import { confirm } from "../parts/sheet.js";
import { ranking } from "../parts/standings.js";
import { bar, button, icon, list, section } from "../parts/widgets.js";
import { named, stage, summary, waiting } from "../words.js";

/**
 * @import { Bracket, Pairing } from "protocol"
 * @import { Context } from "../context.js"
 */

const LAST_ROUNDS = ["Final", "Semi-finals", "Quarter-finals"];
const PLACES = ["1st", "2nd", "3rd"];

export class TournamentPage {
  /**
   * @param {Context} context
   * @param {string} code
   */
  constructor(context, code) {
    this.context = context;
    this.code = code;
    /** @type {Bracket | null} Asked for when the lobby has no room for all of it. */
    this.whole = null;
  }

  draw() {
    const { context } = this;
    const { session, api } = context;
    const bracket = session.bracket(this.code) ?? this.whole;
    if (!bracket) {
      const gone = session.lobby && "This tournament has been called off or cleared away.";
      return [bar(context, "Tournament", this.code), h("p", { class: "empty" }, gone)];
    }
    const { waits, substitutions, table, omitted_pairings: omitted } = bracket;
    const notes = [
      ...waits.map((wait) => waiting(wait, session.timesOf(wait))),
      ...substitutions.map((swap) => `${named(swap.by)} plays in place of ${named(swap.name)}.`),
    ];
    const pairings = (omitted > 0 && this.whole?.pairings) || bracket.pairings;
    return [
      bar(
        context,
        api.describe("formats", bracket.format).title,
        `${stage(bracket)} · ${summary(api, bracket)}`,
      ),
      h(
        "div",
        { class: "page stack" },
        bracket.champion && podium(bracket.podium.length ? bracket.podium : [[bracket.champion]]),
        !bracket.champion && this.entry(bracket),
        notes.length > 0 &&
          list(
            notes.map((note) => h("li", { class: "row" }, note)),
            "",
          ),
        !bracket.started && section("Entrants", entrants(bracket)),
        table.length > 0 && section("Table", ranking(table, session.name)),
        pairings.length > 0 && section("Games", this.rounds(bracket, pairings)),
        omitted > 0 &&
          button(this.whole ? "Refresh the games" : `Show ${omitted} more games`, () =>
            this.loadWhole(),
          ),
      ),
    ];
  }

  async loadWhole() {
    const answer = await this.context.attempt({ type: "bracket", tournament: this.code });
    this.whole = answer?.bracket ?? this.whole;
  }

  /** @param {Bracket} bracket */
  entry(bracket) {
    const { context, code: tournament } = this;
    const me = context.session.name;
    const enter = () => context.attempt({ type: "enter", tournament });
    const withdraw = () => context.attempt({ type: "withdraw", tournament });

    if (!bracket.entrants.includes(me)) {
      if (!bracket.started) return button("Enter", enter, { key: "enter", class: "primary large" });
      const detail =
        bracket.format === "knockout"
          ? "You take the empty place beside a bye. Its holder’s next game is put off, even if they are placing for it."
          : "Your games are added to those still to be played.";
      return button("Enter late", () =>
        confirm(context, { question: "Enter late?", detail, yes: "Enter" }, enter),
      );
    }
    if (bracket.withdrawn.includes(me)) return h("p", { class: "empty" }, "You have withdrawn.");
    const isBeaten = bracket.pairings.some(
      ({ players, winner }) => players.includes(me) && winner && winner !== me,
    );
    if (isBeaten && bracket.format === "knockout")
      return h("p", { class: "empty" }, "You are out of this one.");
    const words = bracket.started
      ? "You are in. Each game opens here when it is ready."
      : `You are in. ${named(bracket.organiser)} will start it.`;
    const leave = bracket.started ? () => offerWithdrawal(context, tournament) : withdraw;
    return h(
      "div",
      { class: "panel row" },
      h("p", {}, words),
      button("Withdraw", leave, { class: "guarded" }),
    );
  }

  /**
   * @param {Bracket} bracket
   * @param {Pairing[]} pairings
   */
  rounds({ format }, pairings) {
    const rounds = [...new Set(pairings.map((pairing) => pairing.round))].sort((a, b) => a - b);
    const columns = rounds.map((round, index) => {
      const title =
        (format === "knockout" && LAST_ROUNDS[rounds.length - 1 - index]) || `Round ${round}`;
      const games = pairings.filter((pairing) => pairing.round === round);
      return h(
        "div",
        {},
        h("h3", {}, title),
        h(
          "ul",
          {},
          games.map((game) => h("li", {}, this.pairing(game))),
        ),
      );
    });
    const frame = { role: "group", "aria-label": "Rounds", tabindex: 0 };
    return h("div", { class: "rounds", "data-format": format, ...frame }, columns);
  }

  /** @param {Pairing} pairing */
  pairing({ players, winner, game, outcome }) {
    const { context } = this;
    const sides = players.map((player) =>
      h(
        "span",
        {
          class: player === context.session.name && "own",
          "data-won": player !== null && player === winner,
        },
        player ? name(player) : h("i", {}, outcome === "bye" ? "bye" : "to be decided"),
      ),
    );
    const isPlayed = outcome === "played";
    const note = isPlayed ? "Review" : outcome === "bye" ? "" : (outcome ?? (game && "Live"));
    const content = [sides, note && h("small", {}, note)];
    if (!game) return h("div", { class: "pairing" }, content);
    return button(content, () => context.go(`${isPlayed ? "review" : "game"}/${game}`), {
      class: "pairing",
    });
  }
}

/**
 * @param {Context} context
 * @param {string} tournament
 */
export function offerWithdrawal(context, tournament) {
  const words = {
    question: "Withdraw from the tournament?",
    detail: "You forfeit every game that you have left in it.",
    yes: "Withdraw",
  };
  confirm(context, words, () => context.attempt({ type: "withdraw", tournament }));
}

/** @param {Bracket} bracket */
function entrants(bracket) {
  const rows = bracket.entrants.map((entrant) => h("li", { class: "row" }, name(entrant)));
  return list(rows, "Nobody has entered yet.");
}

/** @param {string[][]} places */
function podium(places) {
  const steps = places.map((names, index) =>
    h(
      "li",
      {},
      index === 0 && icon("cup"),
      names.map((each) => name(each)),
      h("b", {}, PLACES[index]),
    ),
  );
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}
