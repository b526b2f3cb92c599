// The way in: a name or a code, the password if there is one, and asking for a name back.

import { board } from "../../common/board.js";
import { h, name } from "../../common/dom.js";
import { tray } from "../parts/notices.js";
import { AS_CODE, AS_TYPED, button, field, form } from "../parts/widgets.js";
import { Arrival } from "../state/arrival.js";
import { invitationIn } from "../state/invitation.js";

/**
 * @import { AwaitingAdmission } from "protocol"
 * @import { Chart } from "../../common/chart.js"
 * @import { Context } from "../context.js"
 */

const SHUT_OUT = ["closed", "refused", "replaced", "removed"];
/** A sign-in code is longer. */
const LONGEST_GAME_CODE = 5;

export class SignInPage {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.arrival = new Arrival(context);
    this.asksLink = false;
    /** The name has been changed since it was last sent. */
    this.isRetyped = false;
    context.session.listeners.push(({ type }) => {
      if (type === "welcome") this.asksLink = false;
    });
  }

  get isNeeded() {
    const { welcome, connection } = this.context.session;
    return !welcome || SHUT_OUT.includes(connection.state);
  }

  /** A scanned link code that waits for the password counts too. */
  get hasLink() {
    return this.asksLink || Boolean(this.context.identity.link);
  }

  /** Whether the people who share this device are on offer. */
  get listsPlayers() {
    const { identity } = this.context;
    return !identity.name && !this.hasLink && identity.players.length > 0;
  }

  /** @param {(field: string) => string} read */
  submit(read) {
    const { arrival } = this;
    const { identity } = this.context;
    identity.password = read("password") || identity.password;
    this.isRetyped = false;
    if (!this.hasLink) {
      identity.useName(read("name").trim());
      return arrival.signIn({ name: identity.name });
    }
    const typed = read("link").replace(/[\s-]/g, "");
    const pasted = typed.length <= LONGEST_GAME_CODE ? { game: typed } : invitationIn(read("link"));
    if (pasted.host || pasted.game) {
      // Such a code signs nobody in, so a name is still needed.
      arrival.accept(pasted);
      return this.switchWayIn();
    }
    identity.useLink(pasted.link ?? read("link"));
    arrival.signIn();
  }

  switchWayIn() {
    const { identity } = this.context;
    this.asksLink = !this.hasLink;
    if (identity.link) identity.dropLink();
    this.arrival.giveUp();
  }

  draw() {
    return h(
      "div",
      { class: "welcome" },
      h("div", { class: "logo" }, board(LOGO, { gutter: 0 })),
      h("h1", {}, "Battleship"),
      this.body(),
      tray(this.context),
    );
  }

  body() {
    const { state, admission } = this.context.session.connection;
    if (!this.context.identity.server) return h("p", { class: "quiet" }, "Connecting…");
    if (admission) return this.awaiting(admission);
    if (state === "replaced") return this.elsewhere();
    return [this.savedSeat(), this.playerList(), this.form()];
  }

  /** @param {AwaitingAdmission} admission */
  awaiting({ word, text }) {
    return h(
      "div",
      { key: "awaiting", class: "stack" },
      h("p", { class: "word", translate: "no" }, word),
      h("p", { role: "alert" }, text),
      button("Pick another name", () => this.arrival.giveUp(), { class: "guarded" }),
    );
  }

  elsewhere() {
    return h(
      "div",
      { key: "elsewhere", class: "stack guarded" },
      h("p", { role: "alert" }, "You are playing in another tab, or on another device."),
      button("Play here", () => this.arrival.signIn(), { class: "primary large" }),
      button("Switch player", () => this.context.switchPlayer(), { class: "plain" }),
    );
  }

  savedSeat() {
    const { identity, session } = this.context;
    const saved = identity.unclaimed(session.connection.refusal?.code === "name_taken");
    if (!saved || this.hasLink) return null;
    const claim = () => {
      identity.claim(saved);
      if (identity.canSignIn) this.arrival.signIn({ name: identity.name || null });
    };
    return h(
      "div",
      { key: "saved", class: "stack" },
      h("p", {}, "Have you played at this host's before?"),
      button(saved.name ? `Yes, continue as ${saved.name}` : "Yes, use what I saved", claim),
    );
  }

  /** Those who share this device. */
  playerList() {
    const { identity } = this.context;
    if (!this.listsPlayers) return null;
    /** @param {string} player */
    const playAs = (player) => {
      identity.useName(player);
      this.arrival.signIn();
    };
    const buttons = identity.players.map((it) =>
      button(["Play as ", name(it.name)], () => playAs(it.name), { key: it.name }),
    );
    return h("div", { key: "playerList", class: "wrapping" }, buttons);
  }

  form() {
    const { arrival, hasLink } = this;
    const { identity, api, session } = this.context;
    const { state, refusal } = session.connection;
    const isTurnedAway = SHUT_OUT.includes(state);
    const isBusy = arrival.isTrying && !isTurnedAway && !refusal;
    const isTaken = refusal?.code === "name_taken" && !this.isRetyped;
    const asksPassword =
      refusal?.code === "wrong_password" || (api.needsPassword && !identity.password);
    const { game, host } = arrival.invitation;
    const purpose = hasLink ? "Use this code" : host ? "Become a host" : game && "Join the game";
    /** @param {boolean} wantsGame */
    const wanting = (wantsGame) => ({
      disabled: isBusy,
      onclick: () => Object.assign(arrival, { wantsGame }),
    });

    return form(
      (read) => this.submit(read),
      this.nameOrLinkField(),
      asksPassword && field("Password", { name: "password", type: "password", required: true }),
      isTurnedAway && refusal && h("p", { class: "problem", role: "alert" }, refusal.message),
      isTaken &&
        button("That's me", () => arrival.askForNameBack(), {
          key: "me",
          class: "primary large guarded",
        }),
      h(
        "button",
        { class: !isTaken && "primary large", ...wanting(!purpose) },
        isBusy ? "Connecting…" : purpose || "Find a game",
      ),
      !purpose && h("button", wanting(false), "Go to the lobby"),
      button(hasLink ? "Use a name instead" : "I have a code", () => this.switchWayIn(), {
        key: "other-way",
        class: "plain",
      }),
    );
  }

  nameOrLinkField() {
    const { name, link } = this.context.identity;
    const typed = { ...AS_TYPED, required: true, enterkeyhint: "go" };
    const oninput = () => Object.assign(this, { isRetyped: true });
    return this.hasLink
      ? field("Code", { ...typed, ...AS_CODE, name: "link", value: link })
      : field("Your name", { ...typed, name: "name", value: name, oninput });
  }
}

/** @type {Chart} */
const LOGO = {
  size: 10,
  ships: [
    { name: "Battleship", length: 4, placement: { at: "E4", direction: "across" }, sunk: false },
    { name: "Destroyer", length: 2, placement: { at: "G3", direction: "across" }, sunk: false },
    { name: "Submarine", length: 3, placement: { at: "G6", direction: "across" }, sunk: false },
  ],
  pegs: ["D3", "F8", "F5", "D7", "E6"].map((cell) => {
    const isLast = cell === "E6";
    return { cell, mark: isLast ? "hit" : "miss", ship: null, volley: 1, count: 0, isLast };
  }),
};
