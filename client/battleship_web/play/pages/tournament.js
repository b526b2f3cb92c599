// One tournament: its countdown, the player's place in it, its table, its games and its podium.

import { h, name } from "../../common/dom.js";
import { minutes } from "../../common/time.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { untilTheBell, waitingText } from "../parts/countdowns.js";
import { gameRow } from "../parts/game-rows.js";
import { offerNewGame } from "../parts/new-game.js";
import { openOrganiser } from "../parts/officials.js";
import { ranking } from "../parts/ranking.js";
import { verbatim } from "../parts/verbatim.js";
import { bar, button, icon, lines, list, section } from "../parts/widgets.js";

/**
 * @import { Bracket, Pairing } from "protocol"
 * @import { Context } from "../context.js"
 */

const PLACES = ["1st", "2nd", "3rd"];
const HURRY_SECONDS = 60;

export class TournamentPage {
  /**
   * @param {Context} context
   * @param {string} code
   */
  constructor(context, code) {
    this.context = context;
    this.code = code;
    /** @type {Bracket | null} Asked for when the lobby has only part of it, or none. */
    this.whole = null;
    /** @type {"not yet" | "under way" | "done"} Asking for one that the lobby does not list. */
    this.search = "not yet";
  }

  draw() {
    const { context } = this;
    const { session } = context;
    const listed = session.bracket(this.code);
    if (!listed && session.lobby && this.search === "not yet") this.lookInThePast();
    const bracket = listed ?? this.whole;
    if (!bracket) {
      const gone = this.search === "done" && "This tournament could not be found.";
      return [bar(context, "Tournament", this.code), h("p", { class: "empty" }, gone)];
    }
    const { waits, table, omitted_pairings: omitted } = bracket;
    const notes = [...waits.map((wait) => waitingText(wait, session.lobbyAge)), ...bracket.notes];
    const all = (omitted > 0 && this.whole?.pairings) || bracket.pairings;
    // With no rounds to draw, as in an arena, the games are a list of results.
    const isList = bracket.rounds.length === 1 && !bracket.tree;
    const pairings = isList ? all.filter(({ outcome }) => outcome).reverse() : all;
    return [
      bar(
        context,
        bracket.title,
        verbatim(`${bracket.status} · ${bracket.terms}`, bracket.podium.flat()),
      ),
      h(
        "div",
        { class: "page stack" },
        bracket.champion && podium(bracket.podium),
        bell(bracket, session.lobbyAge),
        this.entry(bracket),
        this.organising(bracket),
        notes.length > 0 && lines(notes.map((note) => verbatim(note, bracket.entrants))),
        !bracket.started && entrants(bracket),
        bracket.started &&
          table.length > 0 &&
          section("Table", ranking(table, session.name), h("small", {}, bracket.ranked_by)),
        this.liveGames(),
        pairings.length > 0 &&
          (isList
            ? section("Results", this.results(pairings))
            : section("Games", this.rounds(bracket, pairings))),
        omitted > 0 &&
          button(this.whole ? "Refresh the games" : `Show ${omitted} more games`, () =>
            this.loadWhole(),
          ),
      ),
    ];
  }

  async lookInThePast() {
    this.search = "under way";
    await this.loadWhole();
    this.search = "done";
  }

  async loadWhole() {
    const answer = await this.context.attempt({ type: "bracket", tournament: this.code });
    this.whole = answer?.bracket ?? this.whole;
  }

  /** @param {Bracket} bracket */
  entry(bracket) {
    const { context } = this;
    const { lobby, lobbyAge, unfinishedGame: game } = context.session;
    const { yours, waiting, still_in, over } = bracket;
    const names = [bracket.organiser, ...bracket.entrants];
    const lead = { class: "primary large guarded" };
    const offers = ownActions(bracket).map((it) =>
      actionButton(context, it, it.kind === "enter" ? lead : { class: "guarded" }),
    );
    const isIdle =
      still_in && !over && !findAction(bracket, "enter") && findAction(lobby, "create");
    const practise = () => offerNewGame(context, { computer: true });
    const content = [
      yours && h("p", { class: "yours", role: "status" }, verbatim(yours, names)),
      waiting && h("p", {}, waitingText(waiting, lobbyAge)),
      game?.view.tournament === this.code &&
        button("Back to your game", () => context.go(`game/${game.code}`), {
          key: "back",
          ...lead,
        }),
      offers,
      isIdle &&
        button("Play the computer meanwhile", practise, { key: "practise", class: "guarded" }),
    ];
    return h("div", { key: "entry", class: yours ? "menu panel entry" : "menu" }, content);
  }

  /** @param {Bracket} bracket */
  organising(bracket) {
    const { context, code } = this;
    if (!findAction(bracket, "call_off") && !this.mayOrganiseOutline(bracket)) return null;
    return h(
      "div",
      { key: "organising", class: "actions guarded" },
      actionButton(context, findAction(bracket, "start"), { class: "primary" }),
      button("Organise", () => openOrganiser(context, code)),
    );
  }

  /**
   * A big tournament comes without its organiser's actions.
   * @param {Bracket} bracket
   */
  mayOrganiseOutline({ omitted_pairings, organiser, over }) {
    const { name, welcome } = this.context.session;
    return omitted_pairings > 0 && !over && (organiser === name || welcome?.host);
  }

  liveGames() {
    const { context, code } = this;
    const games = context.session.lobby?.games.filter((it) => it.tournament === code) ?? [];
    const rows = games.map((game) => gameRow(context, game));
    return rows.length > 0 && section("Being played", list(rows, ""));
  }

  /** @param {Pairing[]} pairings */
  results(pairings) {
    return h(
      "ul",
      { class: "results" },
      pairings.map((it) => h("li", {}, this.pairing(it))),
    );
  }

  /**
   * @param {Bracket} bracket
   * @param {Pairing[]} pairings
   */
  rounds({ tree, rounds }, pairings) {
    const columns = rounds.map((title, index) => {
      const games = pairings.filter(({ round }) => round === index + 1);
      const items = games.map((game) => h("li", {}, this.pairing(game)));
      return games.length > 0 && h("div", {}, h("h3", {}, title), h("ul", {}, items));
    });
    const frame = { role: "group", "aria-label": "Rounds", tabindex: 0 };
    return h("div", { class: "rounds", "data-tree": tree, ...frame }, columns);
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

/**
 * @param {Bracket} bracket
 * @param {number} age
 */
function bell(bracket, age) {
  const left = untilTheBell(bracket, age);
  if (left === null) return null;
  const { started, paused } = bracket;
  return h(
    "p",
    { key: "bell", class: "bell", role: "timer", "data-hurry": started && left <= HURRY_SECONDS },
    h("b", { translate: "no" }, minutes(left)),
    h(
      "small",
      {},
      !started ? "to play, once it starts" : paused ? "left, and paused" : "to the bell",
    ),
  );
}

/** @param {Bracket} bracket */
function entrants({ entrants, estimate }) {
  const names = lines(entrants.map(name), "Nobody has entered yet.");
  return section("Entrants", names, h("small", {}, estimate));
}

/** @param {string[][]} places One that is shared leaves the next empty. */
function podium(places) {
  const steps = places.map(
    (names, index) =>
      names.length > 0 &&
      h(
        "li",
        { "data-place": index + 1 },
        index === 0 && icon("cup"),
        names.map((each) => name(each)),
        h("b", {}, PLACES[index]),
      ),
  );
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}
