// The page's sentences.

/**
 * @import { Bracket, Rules, Timing, Volley, Wait } from "protocol"
 * @import { GameRecord } from "../common/record.js"
 * @import { Api } from "./state/api.js"
 */

/** @type {{ [detail: string]: string }} */
const CANCELLED = {
  voided: "The host voided the game.",
  declined: "The challenge was declined.",
  abandoned: "The table was cleared, as nobody was at it.",
  "called away": "The table closed, because a tournament game is due.",
  removed: "The host removed a player.",
};

/** @type {{ [why: string]: string }} */
const DELAYS = {
  away: "is offline",
  practising: "is playing the computer",
  playing: "is in another game",
};

/**
 * A name within a sentence, isolated so that a right-to-left one cannot reorder the other words.
 * @param {string} name
 */
export function named(name) {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * @param {number} number
 * @param {string} noun
 */
export function count(number, noun) {
  return `${number} ${noun}${number === 1 ? "" : "s"}`;
}

/** @param {string[]} items */
export function listed(items) {
  const last = items[items.length - 1];
  return items.length > 1 ? `${items.slice(0, -1).join(", ")} and ${last}` : (last ?? "");
}

/** @param {number} seconds */
export function minutes(seconds) {
  const whole = Math.ceil(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** @param {number} share From 0 to 1. */
export function percent(share) {
  return `${Math.round(100 * share)}%`;
}

/** @param {number} chance One from before a turn, when nobody has won yet. */
export function toWin(chance) {
  return chance < 0.01 ? "<1%" : chance > 0.99 ? ">99%" : percent(chance);
}

/**
 * In percent. Only a sure cell reads 100.
 * @param {number} chance Above 0.
 */
export function onACell(chance) {
  return String(Math.min(Math.max(1, Math.round(100 * chance)), chance < 1 ? 99 : 100));
}

/**
 * `Salvo, No touching, 30 s a turn`
 * @param {Api} api
 * @param {{ rules: Rules, clock: Timing | null }} terms
 */
export function summary(api, { rules, clock }) {
  const parts = [
    api.describe("rule_sets", rules.name).title,
    ...rules.house_rules.map((rule) => api.describe("house_rules", rule).title),
    clock?.placement && `${clock.placement} s to place`,
    clock?.turn && `${clock.turn} s a turn`,
  ];
  return parts.filter(Boolean).join(", ");
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function who(record, seat) {
  return seat === record.view.you ? "You" : named(record.name(seat));
}

/**
 * @param {GameRecord} record
 * @param {number} seat
 */
export function whose(record, seat) {
  return seat === record.view.you ? "your" : `${named(record.name(seat))}’s`;
}

/**
 * `You fired at D7: hit. You sank Lin’s Cruiser!`
 * @param {GameRecord} record
 * @param {Volley} volley
 */
export function answer(record, volley) {
  const [shooter, owner] = [who(record, volley.by), whose(record, 1 - volley.by)];
  const opening = `${shooter} ${volley.timed_out ? "ran out of time and fired" : "fired"}`;
  const sinking = volley.sunk.length ? ` ${shooter} sank ${owner} ${listed(volley.sunk)}!` : "";
  const { cells, marks, ships, hits } = volley;
  if (cells.length === 1 && marks) {
    const ship = ships?.[0] && !sinking ? ` on ${owner} ${ships[0]}` : "";
    return `${opening} at ${cells[0]}: ${marks[0]}${ship}.${sinking}`;
  }
  const struck = cells.flatMap((cell, i) =>
    marks?.[i] === "hit" ? [`${cell} ${ships?.[i] ?? ""}`.trim()] : [],
  );
  const where = struck.length ? ` (${struck.join(", ")})` : "";
  const outcome = hits ? count(hits, "hit") : "all missed";
  return `${opening} at ${cells.join(" ")}: ${outcome}${where}.${sinking}`;
}

/**
 * The same in a few words: `D7 hit`, `2 of 5 hit, Cruiser sunk`.
 * @param {Volley} volley
 */
export function briefAnswer({ cells, marks, ships, hits, sunk }) {
  const sinking = sunk.length ? `${listed(sunk)} sunk` : "";
  if (cells.length > 1 || !marks) {
    return `${hits} of ${cells.length} hit${sinking && `, ${sinking}`}`;
  }
  return `${cells[0]}: ${sinking || (ships?.[0] ? `${ships[0]} hit` : marks[0])}`;
}

/**
 * What stands between a game and its next move.
 * @param {GameRecord} record
 */
export function status(record) {
  const { phase, to_move, players, invited } = record.view;
  if (record.isOver) return verdict(record);
  if (record.isMyTurn) return "Your turn";
  if (to_move !== null) return `${named(record.name(to_move))}’s turn`;
  if (!record.isPlacing) return phase;
  if (record.isMine && !players[record.near].ready) return "Place your fleet";
  if (phase === "waiting") return invited ? `Waiting for ${named(invited)}` : "Table open";
  const slow = players.filter((player) => !player.ready).map((player) => named(player.name));
  return `Waiting for ${listed(slow)}`;
}

/** @param {GameRecord} record */
export function verdict(record) {
  const { winner, you } = record.view;
  if (winner === null) return "No result";
  if (you === null) return `${named(record.name(winner))} wins`;
  return winner === you ? "Victory" : "Defeat";
}

/**
 * How a finished game ended.
 * @param {GameRecord} record
 */
export function ending(record) {
  const { winner, reason, detail, note, you } = record.view;
  if (note) return note;
  if (winner === null) return CANCELLED[detail ?? ""] ?? `The game was ${detail ?? "cancelled"}.`;
  const loser = who(record, 1 - winner);
  /** @type {{ [why: string]: string }} */
  const sentences = {
    "fleet sunk": `${who(record, winner)} sank ${whose(record, 1 - winner)} whole fleet.`,
    resigned: `${loser} resigned.`,
    forfeit: `${loser} forfeited.`,
    clock: `${loser} ran out of time three times in a row.`,
    claimed: `${loser} ${1 - winner === you ? "were" : "was"} gone too long.`,
    "no-show": `${loser} did not turn up.`,
    withdrew: `${loser} withdrew.`,
    removed: `${loser} had to leave, at the host’s word.`,
    awarded: "The host awarded the game.",
  };
  const why = detail ?? reason ?? "";
  return sentences[why] ?? `${who(record, winner)} won: ${why}.`;
}

/**
 * @param {Wait} wait
 * @param {{ waited: number, left: number | null }} times
 */
export function waiting(wait, { waited, left }) {
  const outcome = wait.why === "practising" ? "That game ends" : "They forfeit";
  const deadline = left === null ? "" : ` ${outcome} in ${minutes(left)}.`;
  const why = DELAYS[wait.why] ?? `is ${wait.why}`;
  return `Waiting ${minutes(waited)} for ${named(wait.name)}, who ${why}.${deadline}`;
}

/** @param {Bracket} bracket */
export function stage({ champion, started, entrants }) {
  if (champion) return `Won by ${named(champion)}`;
  return `${started ? "Under way" : "Open"}, ${count(entrants.length, "entrant")}`;
}
