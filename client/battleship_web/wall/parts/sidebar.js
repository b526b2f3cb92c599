// Beside the stage: how to join, and how the night stands.

import { h } from "../../common/dom.js";
import { inTurn, roundsLeft, runningTournament } from "../programme.js";
import { invitation } from "./join.js";
import { pairing, rankedRow } from "./lists.js";

/**
 * @import { Lobby, Placing, Standing } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Scene } from "../programme.js"
 * @import { Night } from "../state/night.js"
 * @typedef {{ title: string, note: string, rows: Content[] }} Page
 */

// In rem, as in the stylesheet.
const INVITATION = 11.4;
const HEADING = 2.4;
const ROW = 2;
const PAIRING = 3.5;
const LATEST_RESULTS = 6;
const ALL_TIME_ROWS = 20;

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Scene} scene
 * @param {number} height In rem. With no limit, nothing takes turns.
 */
export function sidebar(night, lobby, scene, height) {
  const invites = scene.stage !== "welcome";
  const all = pages(night, lobby, scene, height - HEADING - (invites ? INVITATION : 0));
  const shown = height === Infinity || all.length < 2 ? all : [inTurn(all)];
  const lists = shown.map(({ title, note, rows }) =>
    h(
      "section",
      { key: title, class: "list panel", "data-list": title },
      h("h2", {}, title, h("small", {}, note)),
      h("ol", {}, rows),
    ),
  );
  if (!invites && !lists.length) return null;
  return h("aside", {}, invites && invitation(night.line, "Scan to play"), lists);
}

/**
 * @param {Night} night
 * @param {Lobby} lobby
 * @param {Scene} scene
 * @param {number} height
 * @returns {Page[]}
 */
function pages(night, lobby, scene, height) {
  const [rows, pairs] = [ROW, PAIRING].map((each) => Math.max(2, Math.floor(height / each)));
  /** @type {(title: string, standings: (Standing | Placing)[], leaders?: number) => Page[]} */
  const ranking = (title, standings, leaders = Math.floor(rows / 2)) =>
    inPages(standings, rows, leaders).map((page) => {
      return { title, note: "Won–lost", rows: page.map((row) => rankedRow(night, row)) };
    });
  /** @type {(title: string, meetings: Parameters<typeof pairing>[1][]) => Page[]} */
  const meetings = (title, all) =>
    inPages(all, pairs, 0).map((page) => {
      return { title, note: "", rows: page.map((it) => h("li", {}, pairing(night, it))) };
    });

  const running = scene.stage !== "tournament" && runningTournament(lobby);
  if (running && running.table.length) return ranking(running.title, running.table);
  if (running) {
    const round = running.rounds.length - roundsLeft(night, running) + 1;
    const inRound = night.pairingsOf(running).filter((it) => it.round === round);
    return meetings(running.rounds[round - 1], inRound);
  }
  const tonight = [...lobby.standings, ...lobby.computer_standings];
  const played = tonight.reduce((sum, { wins }) => sum + wins, 0);
  const won = (night.finished.value || []).filter(({ winner }) => winner);
  const allTime = (lobby.has_history && night.allTime.value) || [];
  return [
    ...ranking("Tonight", lobby.standings),
    ...(lobby.standings.length ? [] : ranking("With computers", lobby.computer_standings, 0)),
    ...meetings("Latest results", won.slice(0, Math.min(played, pairs, LATEST_RESULTS))),
    ...ranking("All time", allTime.slice(0, Math.min(rows, ALL_TIME_ROWS))).map((page) => ({
      ...page,
      note: "By wins minus losses",
    })),
  ];
}

/**
 * Full pages, each of which starts with the leaders.
 * @template Row
 * @param {Row[]} all
 * @param {number} room
 * @param {number} leaders
 * @returns {Row[][]}
 */
function inPages(all, room, leaders) {
  if (all.length <= room) return all.length ? [all] : [];
  const size = room - leaders;
  return Array.from({ length: Math.ceil((all.length - leaders) / size) }, (_, page) => {
    const start = Math.min(leaders + page * size, all.length - size);
    return [...all.slice(0, leaders), ...all.slice(start, start + size)];
  });
}
