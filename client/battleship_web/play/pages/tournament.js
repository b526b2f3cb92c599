// One tournament: its countdown, the player's place in it, its standings, its games and its podium.

import { h, name } from "../../common/dom.js";
import { Listing } from "../../common/listing.js";
import { minutes, untilTheBell } from "../../common/time.js";
import { act, actionButton, findAction, ownActions } from "../actions.js";
import { gameRow } from "../parts/game-rows.js";
import { tray } from "../parts/notices.js";
import { ranking } from "../parts/ranking.js";
import { reactions } from "../parts/reactions.js";
import { awardsAndMore } from "../parts/results.js";
import { sentence } from "../parts/sentence.js";
import { waitingWords } from "../parts/waiting.js";
import { bar, button, icon, lines, listIfAny, placeholder, section } from "../parts/widgets.js";
import { offerNewGame } from "../sheets/new-game.js";
import { showOrganiser } from "../sheets/organiser.js";
import { person } from "../sheets/record.js";

/**
 * @import { Bracket, Pairing } from "protocol"
 * @import { Context } from "../context.js"
 */

const PLACES = ["1st", "2nd", "3rd"];
const HURRY_SECONDS = 60;
/** @type {{ [outcome: string]: string | undefined }} Those that need telling. */
const OUTCOMES = {
  forfeit: "Not played out",
  awarded: "The host gave the win",
  bell: "More hits when time was up",
  cancelled: "No result",
  friendly: "Did not count",
};

export class TournamentPage {
  /**
   * @param {Context} context
   * @param {string} code
   */
  constructor(context, code) {
    this.context = context;
    this.code = code;
    this.showsAll = false;
    this.whole = new Listing(context.session, async (ask) => {
      return (await ask({ type: "bracket", tournament: code })).bracket;
    });
  }

  /** The lobby has only the games under way, and the top of the standings. */
  get needsWhole() {
    const listed = this.context.session.bracket(this.code);
    return !listed || listed.rounds.length > 0 || this.showsAll;
  }

  get listings() {
    return this.needsWhole ? [this.whole] : [];
  }

  /** The lobby's, which is the newest, with the whole one's lists. */
  get bracket() {
    const listed = this.context.session.bracket(this.code);
    const whole = this.needsWhole && !this.whole.problem && this.whole.value;
    if (!listed || !whole) return listed ?? whole;
    return {
      ...listed,
      pairings: whole.pairings,
      table: listed.omitted_rows ? whole.table : listed.table,
    };
  }

  draw() {
    const { context, bracket } = this;
    const { session } = context;
    if (!bracket) return placeholder(context, "Tournament", this.whole.problem);
    const { table } = bracket;
    const notes = [
      ...bracket.waits.map((wait) => waitingWords(wait, session.lobbyAge)),
      ...bracket.notes.map((note) => sentence(note)),
    ];
    const games = session.lobby?.games.filter((it) => it.tournament === this.code) ?? [];
    const live = games.map((game) => gameRow(context, game));
    const subtitle = sentence(bracket.status);
    return [
      bar(context, bracket.title, subtitle),
      h(
        "div",
        { class: "page stack" },
        bracket.champion && podium(context, bracket.podium),
        bell(bracket, session.lobbyAge),
        this.entry(bracket),
        this.organising(bracket),
        h("p", { class: "quiet centred" }, bracket.terms),
        !bracket.started && entries(context, bracket),
        bracket.started &&
          table.length > 0 &&
          section("Standings", ranking(context, table), h("small", {}, bracket.ranked_by)),
        notes.length > 0 && lines(notes),
        awardsAndMore(context, { awards: bracket.awards }),
        listIfAny("Being played", live),
        this.games(bracket),
        !this.needsWhole &&
          bracket.omitted_pairings + bracket.omitted_rows > 0 &&
          button("Show all results", () => Object.assign(this, { showsAll: true })),
      ),
      h("footer", {}, tray(context), reactions(context)),
    ];
  }

  /** @param {Bracket} bracket */
  entry(bracket) {
    const { context } = this;
    const { lobby, lobbyAge, unfinishedGame: game } = context.session;
    const { yours, waiting, still_in, over } = bracket;
    const lead = { class: "primary large guarded" };
    const offers = ownActions(bracket).map((it) =>
      actionButton(context, it, it.kind === "enter" ? lead : { class: "guarded" }),
    );
    const isIdle =
      still_in && !over && !findAction(bracket, "enter") && findAction(lobby, "create");
    const practise = () => offerNewGame(context, { computer: true });
    const content = [
      yours && h("p", { class: "yours", role: "status" }, sentence(yours)),
      waiting && h("p", {}, waitingWords(waiting, lobbyAge)),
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
    const final = findAction(bracket, "final");
    if (final) return actionButton(context, final, { class: "primary large guarded" });
    if (!findAction(bracket, "call_off")) return null;
    return h(
      "div",
      { key: "organising", class: "actions guarded" },
      actionButton(context, findAction(bracket, "start"), { class: "primary" }),
      button("Organise", () => showOrganiser(context, code)),
    );
  }

  /** @param {Bracket} bracket */
  games({ tree, rounds, pairings }) {
    if (rounds.length === 0) {
      const items = pairings.filter(({ outcome }) => outcome).map((it) => this.pairing(it));
      return items.length > 0 && section("Results", h("ul", { class: "results" }, items.reverse()));
    }
    const columns = rounds.map((title, index) => {
      const items = pairings
        .filter(({ round }) => round === index + 1)
        .map((it) => this.pairing(it));
      return items.length > 0 && h("div", {}, h("h3", {}, title), h("ul", {}, items));
    });
    const frame = { "data-tree": tree, role: "group", "aria-label": "Rounds", tabindex: 0 };
    return (
      pairings.length > 0 && section("Games", h("div", { class: "rounds", ...frame }, columns))
    );
  }

  /** @param {Pairing} pairing */
  pairing(pairing) {
    const { context } = this;
    const { players, winner, outcome } = pairing;
    const sides = players.map((player) => {
      if (!player) return h("i", {}, outcome === "bye" ? "goes straight through" : "to be decided");
      const look = { class: player === context.session.name && "own" };
      return h("span", { ...look, "data-won": player === winner }, name(player));
    });
    const open = findAction(pairing, "watch", "review");
    const how = outcome && OUTCOMES[outcome];
    const content = [sides, h("small", {}, how || open?.title)];
    if (!open) return h("li", { class: "panel pairing" }, content);
    return h(
      "li",
      {},
      button(content, () => act(context, open), { class: "panel pairing" }),
    );
  }
}

/**
 * @param {Bracket} bracket
 * @param {number} age
 */
function bell(bracket, age) {
  const left = untilTheBell(bracket, age);
  if (left === null) return null;
  const { started, paused, last_games } = bracket;
  const caption = !started
    ? "to play, once it starts"
    : paused
      ? "left, and paused"
      : last_games
        ? "left, and no new games start"
        : "left to play";
  return h(
    "p",
    { key: "bell", class: "bell", role: "timer", "data-hurry": started && left <= HURRY_SECONDS },
    h("b", { translate: "no" }, minutes(left)),
    h("small", {}, caption),
  );
}

/**
 * @param {Context} context
 * @param {Bracket} bracket
 */
function entries(context, { entrants, estimate }) {
  const names = lines(
    entrants.map((it) => person(context, it)),
    "Nobody has entered yet.",
  );
  return section("Who is in", names, h("small", {}, estimate));
}

/**
 * @param {Context} context
 * @param {string[][]} places One that is shared leaves the next empty.
 */
function podium(context, places) {
  const steps = places.map((names, index) => {
    const step = [
      index === 0 && icon("cup"),
      names.map((it) => person(context, it)),
      h("b", {}, PLACES[index]),
    ];
    return names.length > 0 && h("li", { "data-place": index + 1 }, step);
  });
  return h("ol", { class: "podium", "aria-label": "Podium" }, steps);
}
