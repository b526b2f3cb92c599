// One tournament: entering it, who it waits for, its bracket, and its podium.

import { h, name } from "../../common/dom.js";
import { timing } from "../../common/time.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { ranking } from "../parts/standings.js";
import { bar, button, icon, lines, section } from "../parts/widgets.js";

/**
 * @import { Bracket, Pairing } from "protocol"
 * @import { Context } from "../context.js"
 */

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
    const { session } = context;
    const bracket = session.bracket(this.code) ?? this.whole;
    if (!bracket) {
      const gone = session.lobby && "This tournament has been called off or cleared away.";
      return [bar(context, "Tournament", this.code), h("p", { class: "empty" }, gone)];
    }
    const { waits, table, omitted_pairings: omitted } = bracket;
    const notes = [
      ...waits.map((wait) => `${wait.text} ${timing(wait, session.lobbyAge)}.`),
      ...bracket.notes,
    ];
    const pairings = (omitted > 0 && this.whole?.pairings) || bracket.pairings;
    return [
      bar(context, bracket.title, `${bracket.status} · ${bracket.terms}`),
      h(
        "div",
        { class: "page stack" },
        bracket.champion && podium(bracket.podium),
        this.entry(bracket),
        notes.length > 0 && lines(notes),
        !bracket.started &&
          section("Entrants", lines(bracket.entrants.map(name), "Nobody has entered yet.")),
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
    const look = { class: bracket.yours ? "guarded" : "primary large guarded" };
    const buttons = ownActions(bracket).map((it) => actionButton(this.context, it, look));
    if (!bracket.yours) return buttons;
    return h("div", { class: "panel row" }, h("p", {}, bracket.yours), buttons);
  }

  /**
   * @param {Bracket} bracket
   * @param {Pairing[]} pairings
   */
  rounds({ format, rounds }, pairings) {
    const columns = rounds.map((title, index) => {
      const games = pairings.filter(({ round }) => round === index + 1);
      const items = games.map((game) => h("li", {}, this.pairing(game)));
      return games.length > 0 && h("div", {}, h("h3", {}, title), h("ul", {}, items));
    });
    const frame = { role: "group", "aria-label": "Rounds", tabindex: 0 };
    return h("div", { class: "rounds", "data-format": format, ...frame }, columns);
  }

  /** @param {Pairing} pairing */
  pairing(pairing) {
    const { context } = this;
    const { players, winner, game, outcome } = pairing;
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
    const open = findAction(pairing, "watch", "review");
    const how = outcome !== "played" && outcome !== "bye" && outcome;
    const content = [sides, h("small", {}, how || open?.title)];
    if (!game) return h("div", { class: "pairing" }, sides);
    // A big tournament's pairings come without their actions.
    const go = () => (open ? act(context, open) : context.go(`game/${game}`));
    return button(content, go, { class: "pairing" });
  }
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
