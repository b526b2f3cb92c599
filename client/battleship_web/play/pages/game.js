// One game, played or watched: the frame around its placing, its battle and its ending.

import { h } from "../../common/dom.js";
import { chat } from "../parts/chat.js";
import { once } from "../parts/once.js";
import { waters } from "../parts/waters.js";
import { bar, button, iconButton } from "../parts/widgets.js";
import { answer, minutes, named, status, summary } from "../words.js";
import { Battle, report } from "./battle.js";
import { endingOf } from "./ending.js";
import { absence, openGameMenu } from "./game-menu.js";
import { Placing } from "./placing.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Shell } from "../shell.js"
 */

const HURRY_SECONDS = 10;

export class GamePage {
  /**
   * @param {Shell} shell
   * @param {string} code
   */
  constructor(shell, code) {
    this.shell = shell;
    this.code = code;
    this.placing = new Placing(shell);
    this.battle = new Battle(shell);
    this.sawItLive = false;
  }

  /** The player's seat, if this is their game and it is still on. */
  get seat() {
    const { seat } = this.shell;
    return seat?.record.code === this.code && !seat.record.isOver ? seat : null;
  }

  /** @param {KeyboardEvent} event */
  onKey(event) {
    const { seat } = this;
    if (!seat) return false;
    return (seat.record.isPlacing ? this.placing : this.battle).onKey(event, seat);
  }

  draw() {
    const { shell, code } = this;
    const record = shell.session.records.get(code);
    if (!record) {
      const why = shell.session.unwatchable.get(code) ?? "Fetching the game…";
      return [bar(shell, "Game", code), h("p", { class: "empty" }, why)];
    }
    this.sawItLive ||= !record.isOver;
    const [scene, content] = this.scene(record);
    const { view } = record;
    const data = { "data-game": code, "data-turn": view.turn, "data-my-turn": record.isMyTurn };
    // A new key for each scene, so that a tap meant for one cannot land on the next.
    return h(
      "div",
      { key: scene, class: `game ${scene}`, ...data },
      this.bar(record),
      content,
      h(
        "div",
        { class: "side" },
        log(record),
        h("h2", { class: "label" }, "Chat"),
        chat(shell, code),
      ),
    );
  }

  /**
   * @param {GameRecord} record
   * @returns {[string, import("../../common/dom.js").Content]}
   */
  scene(record) {
    const { seat, shell } = this;
    if (seat && record.isPlacing) return ["placing", this.placing.draw(seat)];
    if (seat) return ["battle", this.battle.draw(seat)];
    if (record.isOver) return ["over", endingOf(shell, record, this.sawItLive)];
    const canJoin = record.view.phase === "waiting" && !record.view.invited;
    const join = () => shell.openGame({ type: "join", game: this.code });
    const controls = h(
      "div",
      { class: "controls" },
      report(record),
      canJoin && button("Take the empty seat", join, { class: "primary" }),
    );
    return ["watching", [waters(record, record.far), waters(record, record.near), controls]];
  }

  /** @param {GameRecord} record */
  bar(record) {
    const { shell, code } = this;
    const { view } = record;
    const left = record.timeLeft(shell.session.connection.now());
    const names = view.players
      .filter((_, seat) => seat !== view.you)
      .map(({ name }) => named(name));
    const against = names.length > 0 && `${record.isMine ? "v " : ""}${names.join(" v ")}`;
    const score =
      view.score.some(Boolean) && `${view.score[record.near]}–${view.score[record.far]}`;
    const subtitle = [against, record.isMine && score, summary(shell.api, view)];
    const isHurried = left !== null && left <= HURRY_SECONDS;
    const drawChat = () => {
      shell.unread.delete(code);
      return chat(shell, code);
    };
    return bar(
      shell,
      status(record),
      absence(record) ?? subtitle.filter(Boolean).join(" · "),
      left !== null &&
        h("span", { class: "clock", role: "timer", "data-hurry": isHurried }, minutes(left)),
      iconButton("chat", "Chat", () => shell.show({ title: "Chat", draw: drawChat }), {
        class: "round narrow-only",
        "data-unread": shell.unread.has(code),
      }),
      iconButton("menu", "Menu", () => openGameMenu(shell, code)),
    );
  }
}

const log = once((/** @type {GameRecord} */ record) => {
  const lines = record.view.volleys.map((volley) =>
    h(
      "li",
      { class: volley.sunk.length ? "sinking" : !volley.hits && "quiet" },
      answer(record, volley),
    ),
  );
  const frame = { class: "log", role: "group", "aria-label": "Shots", tabindex: 0 };
  return [h("h2", { class: "label" }, "Shots"), h("div", frame, h("ol", {}, lines))];
});
