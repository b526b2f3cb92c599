// One game, played or watched: the frame around its placing, its battle and its ending.

import { h } from "../../common/dom.js";
import { named } from "../../common/text.js";
import { minutes } from "../../common/time.js";
import { actionButton, findAction, ownActions } from "../actions.js";
import { chat } from "../parts/chat.js";
import { reactions } from "../parts/reactions.js";
import { flashes, report } from "../parts/report.js";
import { sentence } from "../parts/sentence.js";
import { shotLog } from "../parts/shot-log.js";
import { message, Strip } from "../parts/strip.js";
import { waters } from "../parts/waters.js";
import { bar, icon, iconButton, placeholder } from "../parts/widgets.js";
import { askToStepAway, showGameMenu } from "../sheets/game-menu.js";
import { needsTouch } from "../sound.js";
import { Battle } from "./battle.js";
import { endingOf, whyWaiting } from "./ending.js";
import { Placing } from "./placing.js";
import { TeamBattle } from "./team-battle.js";
import { gathering } from "./team-gathering.js";

/**
 * @import { Content } from "../../common/dom.js"
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

export class GamePage {
  hasStrip = true;

  /**
   * @param {Context} context
   * @param {string} code
   */
  constructor(context, code) {
    this.context = context;
    this.code = code;
    /** @type {Placing | Battle | null} */
    this.lastTask = null;
    this.strip = new Strip(context);
    this.watching = context.session.watching(code);
    this.listings = [this.watching];
  }

  /** What the player has to do here, if this is their game and it is still on. */
  get task() {
    const { seat } = this.context;
    if (seat?.record.code !== this.code || seat.record.isOver) return null;
    const { teams, phase } = seat.record.view;
    if (teams && phase === "waiting") return null;
    const Task = teams ? TeamBattle : seat.record.isPlacing ? Placing : Battle;
    const isSame = this.lastTask instanceof Task && this.lastTask.seat === seat;
    if (!isSame) this.lastTask = new Task(this.context, seat);
    return this.lastTask;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    return this.task?.onKey(event) ?? false;
  }

  onBack() {
    if (this.task) askToStepAway(this.context, this.task.seat.record);
    return Boolean(this.task);
  }

  draw() {
    const { context, code, task } = this;
    const record = context.session.records.get(code);
    if (!record) return placeholder(context, "Game", this.watching.problem);
    const [scene, content] = this.scene(record);
    const { view } = record;
    const data = {
      "data-game": code,
      "data-turn": view.turn,
      "data-my-turn": record.isMyTurn,
      "data-hurry": task !== null && task.seat.lastSeconds > 0,
      "data-team": record.isMine && view.teams?.[record.near].colour,
      "data-head-start": Boolean(view.head_start),
      "--tools": task instanceof Battle ? task.tools().length : 0,
    };
    // A new key for each scene, so that a tap meant for one cannot land on the next.
    return h(
      "div",
      { key: scene, class: `game ${scene}`, ...data },
      this.bar(record),
      this.strip.draw(this.messages(record), sentence(matchSummary(record))),
      content,
      h(
        "div",
        { class: "side" },
        h("h2", { class: "label" }, "Shots"),
        shotLog(record),
        h("h2", { class: "label" }, "Chat"),
        chat(context, code),
      ),
    );
  }

  /**
   * @param {GameRecord} record
   * @returns {[string, Content]}
   */
  scene(record) {
    const { task, context } = this;
    const { teams, phase } = record.view;
    if (task) {
      const scene = teams
        ? "team-battle one-board"
        : record.isPlacing
          ? "placing one-board"
          : "battle";
      return [scene, task.draw()];
    }
    if (record.isOver) return ["over", endingOf(context, record)];
    if (teams && phase === "waiting") return ["gathering", gathering(context, record)];
    const answers = ownActions(record.view).map((it) =>
      actionButton(context, it, { key: it.title, class: !it.warning && "primary" }),
    );
    const controls = [
      report(record),
      answers.length > 0 && h("div", { class: "actions" }, answers),
      reactions(context),
    ];
    const boards = [record.far, record.near].map((seat) => waters(context, record, seat));
    return [
      "watching",
      [boards, flashes(context, record), h("div", { class: "controls" }, controls)],
    ];
  }

  /** @param {GameRecord} record */
  messages(record) {
    const { task, context } = this;
    const { view, isOver, isMine } = record;
    const claim = actionButton(context, findAction(view, "claim"), { class: "primary guarded" });
    const isHeldUp = view.waiting?.why === "away" || (view.teams && view.phase === "battle");
    const absence = !isOver && Boolean(isHeldUp) && context.isOnline && whyWaiting(context, record);
    const stakes = view.bell?.near && sentence(view.bell.text);
    return [
      ...message("absence", absence, { isUrgent: isMine, action: claim }),
      ...message("bell", stakes, { isUrgent: true, look: "last-minutes" }),
      // It goes at the first touch, so no notice may lie behind it and move from under that finger.
      ...message("sound", task && needsTouch() && "Tap anywhere to turn the sound back on.", {
        isQuiet: true,
      }),
      ...(task?.messages() ?? []),
    ];
  }

  /** @param {GameRecord} record */
  bar(record) {
    const { context, code } = this;
    const { view } = record;
    const drawChat = () => {
      context.unread.delete(code);
      return chat(context, code);
    };
    return bar(
      context,
      sentence(view.status),
      null,
      // Without a connection, the page cannot know whether the clocks are running.
      h(
        "div",
        { class: "timers" },
        context.isOnline && [clock(record, context.now), bell(record, context.now)],
      ),
      iconButton("chat", "Chat", () => context.show({ title: "Chat", draw: drawChat }), {
        class: "round narrow-only",
        "data-unread": context.unread.has(code),
      }),
      iconButton("menu", "Menu", () => showGameMenu(context, code)),
    );
  }
}

/**
 * The time left to place the fleet, or to take the turn.
 * @param {GameRecord} record
 * @param {number} now
 */
function clock(record, now) {
  const left = record.timeLeft(now);
  return left ? h("span", { class: "clock", role: "timer" }, minutes(left)) : null;
}

/**
 * The time left until the arena's bell decides the game.
 * @param {GameRecord} record
 * @param {number} now
 */
function bell(record, now) {
  const { bell } = record.view;
  if (!bell || bell.time_left === null) return null;
  const look = { key: "bell", class: bell.near ? "to-the-bell last-minutes" : "to-the-bell" };
  const left = minutes(bell.time_left - record.age(now));
  return h("span", { ...look, role: "timer", "aria-label": bell.deadline }, icon("bell"), left);
}

/**
 * `Against Lin · 2–1 · Salvo`
 * @param {GameRecord} record
 */
function matchSummary({ view, isMine, near, far }) {
  const names = view.players.filter((_, seat) => seat !== view.you).map(({ name }) => named(name));
  const against = names.length > 0 && `${isMine ? "Against " : ""}${names.join(" against ")}`;
  const score = isMine && view.score.some(Boolean) && `${view.score[near]}–${view.score[far]}`;
  const team = isMine && view.teams && `You are in ${named(view.teams[near].name)}`;
  return [team || against, score, view.terms].filter(Boolean).join(" · ");
}
