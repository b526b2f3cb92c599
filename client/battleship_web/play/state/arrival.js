// Signing in, and then doing what the guest came for.

import { act, findAction } from "../actions.js";
import { followCode } from "./codes.js";
import { invitationIn, savedInvitation, saveInvitation } from "./invitation.js";
import { takeInvitation } from "./route.js";

/**
 * @import { Hello } from "protocol"
 * @import { Context } from "../context.js"
 * @import { Invitation } from "./invitation.js"
 */

const RETRY_MS = 1000;

export class Arrival {
  /** @param {Context} context */
  constructor(context) {
    this.context = context;
    this.invitation = invitationIn(location.search);
    takeInvitation();
    /** Whom a scanned link code is about to displace on this device. */
    this.displaced = "";
    /** Why a link did not work, to be told once the guest is in without it. */
    this.problem = "";
    this.wantsGame = false;
    this.isTrying = false;
    context.session.listeners.push((news) => {
      if (news.type === "welcome") this.arrive();
      else if (news.type === "refused") this.takeRefusal();
      else if (news.type === "signed out") this.startAfresh(news.isUnexplained);
    });
  }

  /** Start up. Someone who has been here before goes straight in. */
  async begin() {
    const { identity, api, redraw } = this.context;
    try {
      await api.checkServer();
    } catch {
      setTimeout(() => this.begin(), RETRY_MS);
      return;
    }
    const isScanned = Object.keys(this.invitation).length > 0;
    this.accept(isScanned ? this.invitation : savedInvitation(identity.prefix));
    // A browser also loads a tab by itself, so that alone asks for no seat.
    if (this.invitation.reclaim && identity.canSignIn) this.askForNameBack();
    else if (identity.canSignIn) this.signIn({ take_seat: isScanned || Boolean(identity.link) });
    else api.loadCatalogue();
    redraw();
  }

  /** @param {Invitation} invitation */
  accept({ link, ...invitation }) {
    const { identity } = this.context;
    this.invitation = invitation;
    saveInvitation(identity.prefix, invitation);
    if (!link) return;
    this.displaced = identity.name;
    identity.useLink(link);
  }

  /** @param {Partial<Hello>} [wishes] */
  signIn(wishes) {
    this.isTrying = true;
    this.context.session.signIn({ take_seat: true, host_link: this.invitation.host, ...wishes });
  }

  /** The request is kept, so that a reload makes it again and gets the same word. */
  askForNameBack() {
    this.wantsGame = false;
    this.accept({ ...this.invitation, reclaim: true });
    this.signIn({ name: this.context.identity.name, reclaim: true });
  }

  giveUp() {
    this.isTrying = false;
    this.accept({ ...this.invitation, reclaim: false });
    this.context.session.connection.close();
  }

  /**
   * A refused request for a name is not made again. A link that is used up signs nobody out, and
   * keeps nobody out.
   * @private
   */
  takeRefusal() {
    const { context } = this;
    const { identity, session } = context;
    const { refusal } = session.connection;
    if (refusal?.code === "not_admitted") this.accept({ ...this.invitation, reclaim: false });
    if (refusal?.code !== "bad_link") return;
    const wishes = identity.link ? { take_seat: false } : session.wishes;
    if (identity.link) identity.dropLink();
    else this.accept({ game: this.invitation.game });
    if (!identity.canSignIn) return;
    this.problem = refusal.message;
    this.signIn({ ...wishes, host_link: null });
  }

  /**
   * @private
   * @param {boolean} isUnexplained
   */
  startAfresh(isUnexplained) {
    const { context } = this;
    this.isTrying = false;
    context.unsent.clear();
    context.unread.clear();
    context.spoken = [];
    context.go("play", { replace: true });
    if (isUnexplained)
      context.notify("That name is gone from this device. Type one to play again.");
  }

  /** @private */
  async arrive() {
    const { context, wantsGame, displaced, problem } = this;
    const { game, host } = this.invitation;
    this.accept({});
    Object.assign(this, { displaced: "", wantsGame: false, isTrying: false, problem: "" });
    context.api.loadCatalogue();
    if (!(game || wantsGame || host || displaced || problem)) return;
    // The lobby comes before this answer, and so does any game that is to be resumed.
    await context.attempt({ type: "lobby", follow: true });
    // A tournament that is taking entries comes first, and the lobby offers it.
    const first = findAction(context.session.lobby, "enter", "join_team", "quick");
    if (game) await followCode(context, game);
    else if (wantsGame && first && first.kind !== "enter") await act(context, first);
    const now = context.session.name;
    if (problem) context.notify(problem);
    else if (host) context.notify("This device is a host now.");
    else if (displaced && displaced !== now) {
      context.notify(`You are now ${now}. To be ${displaced} again, use Switch player.`);
    }
  }
}
