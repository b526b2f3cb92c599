// The way in: a name or a link code, the password if there is one, and what a QR code asked for.

import { board } from "../../common/board.js";
import { h, name } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { button, field, form } from "../parts/widgets.js";
import { takeInvitation } from "../state/route.js";

/**
 * @import { Chart } from "../../common/chart.js"
 * @import { Context } from "../context.js"
 */

const RETRY_MS = 1000;

export class SignInPage {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.invitation = takeInvitation();
    this.hasLink = false;
    /** Whom a scanned link code is about to displace on this device. */
    this.displaced = "";
    this.wantsGame = false;
    this.isTrying = false;
    this.asksPassword = false;
    context.session.listeners.push((news) => news.type === "welcome" && this.arrive());
  }

  get isNeeded() {
    const { welcome, connection } = this.context.session;
    return !welcome || ["refused", "replaced", "removed"].includes(connection.state);
  }

  begin() {
    const retry = () => setTimeout(() => this.begin(), RETRY_MS);
    this.context.api.checkServer().then(() => this.resume(), retry);
  }

  /** Someone who has been here before goes straight in. */
  resume() {
    const { identity, api, redraw } = this.context;
    if (this.invitation.link) {
      this.displaced = identity.name;
      identity.useLink(this.invitation.link);
    }
    this.hasLink = Boolean(identity.link);
    if (identity.canSignIn) this.open();
    else api.loadCatalogue();
    redraw();
  }

  open() {
    this.isTrying = true;
    this.context.session.forget();
    this.context.session.connection.open();
  }

  async arrive() {
    const { context, wantsGame } = this;
    const { game } = this.invitation;
    const now = context.session.name;
    if (this.displaced && this.displaced !== now) {
      context.notify(`You are now ${now}. To be ${this.displaced} again, use Switch player.`);
    }
    this.displaced = "";
    this.invitation = { game: undefined, link: null };
    Object.assign(this, { wantsGame: false, hasLink: false, asksPassword: false, isTrying: false });
    context.api.loadCatalogue();
    if (game) {
      // With no seat to be had, the table can still be watched.
      await context.attempt({ type: "join", game });
      context.go(`game/${game}`);
    } else if (wantsGame) {
      await context.attempt({ type: "lobby", follow: true });
      const quick = findAction(context.session.lobby, "quick");
      if (quick) act(context, quick);
    }
  }

  /** @param {(field: string) => string} read */
  submit(read) {
    const { identity } = this.context;
    identity.password = read("password") || identity.password;
    if (this.hasLink) identity.useLink(read("link"));
    else identity.useName(read("name").trim());
    this.open();
  }

  draw() {
    return h(
      "div",
      { class: "welcome" },
      h("div", { class: "emblem" }, board(EMBLEM, { gutter: 0 })),
      h("h1", {}, "Battleship"),
      this.body(),
    );
  }

  body() {
    const { state, refusal } = this.context.session.connection;
    if (!this.context.identity.server) return h("p", { class: "quiet" }, "Connecting…");
    if (state === "replaced") {
      return h(
        "div",
        { class: "stack" },
        h("p", { role: "alert" }, "Your seat has moved to another tab or device."),
        button("Play here", () => this.open(), { class: "primary large guarded" }),
      );
    }
    if (state === "removed" && !refusal) {
      return [
        h("p", { role: "alert" }, "The host has removed you from this server."),
        button("Try again", () => this.open()),
      ];
    }
    return [this.savedSeat(), this.form()];
  }

  savedSeat() {
    const { identity, session } = this.context;
    const saved = identity.unclaimed(session.connection.refusal?.code === "name_taken");
    if (!saved || this.hasLink) return null;
    const claim = () => {
      identity.claim(saved);
      this.resume();
    };
    return h(
      "div",
      { key: "saved", class: "stack" },
      h("p", {}, "Have you played on ", name(identity.server?.name ?? ""), " before?"),
      button(saved.name ? `Yes, continue as ${saved.name}` : "Yes, use what I saved", claim),
    );
  }

  form() {
    const { identity, api, session } = this.context;
    const { state, refusal } = session.connection;
    const isTurnedAway = state === "refused" || state === "removed";
    const isBusy = this.isTrying && !isTurnedAway;
    this.asksPassword ||= api.needsPassword || refusal?.code === "wrong_password";
    const { game } = this.invitation;
    /** @param {boolean} wantsGame */
    const wanting = (wantsGame) => ({
      disabled: isBusy,
      onclick: () => Object.assign(this, { wantsGame }),
    });
    const verb = this.hasLink ? "Take my seat" : game ? "Join the game" : "Find a game";
    const isPlain = !this.hasLink && !game;

    return form(
      { class: "stack" },
      (read) => this.submit(read),
      this.hasLink
        ? field("Link code", {
            name: "link",
            value: identity.link,
            required: true,
            autocapitalize: "characters",
          })
        : field("Your name", {
            name: "name",
            value: identity.name,
            required: true,
            enterkeyhint: "go",
          }),
      this.asksPassword &&
        field("Password", { name: "password", type: "password", required: true }),
      isTurnedAway && h("p", { class: "problem", role: "alert" }, refusal?.message),
      h("button", { class: "primary large", ...wanting(isPlain) }, isBusy ? "Connecting…" : verb),
      isPlain && h("button", wanting(false), "Go to the lobby"),
      button(
        this.hasLink ? "Use a name instead" : "I have a link code",
        () => Object.assign(this, { hasLink: !this.hasLink }),
        { key: "other-way", class: "plain" },
      ),
    );
  }
}

/** @type {Chart} */
const EMBLEM = {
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
