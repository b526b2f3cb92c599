// Following a code of any kind, or a link that holds one.

import { invitationIn } from "./invitation.js";

/** @import { Context } from "../context.js" */

/**
 * Go wherever it leads. Gives false, and says why, if it leads nowhere.
 * @param {Context} context
 * @param {string} typed
 */
export async function followCode(context, typed) {
  const { game, link, host } = invitationIn(typed);
  const found = await context.attempt({ type: "look_up", code: game ?? link ?? host ?? typed });
  if (!found) return false;
  const { kind, code } = found;
  if (kind === "link" || kind === "host_link") {
    // Signing in again is done as if its QR code had been scanned.
    location.assign(`?${kind === "link" ? "link" : "host"}=${code}`);
    return true;
  }
  // With no place to be had, the game can still be watched.
  if (kind === "game")
    await context.session.connection.ask({ type: "join", game: `${code}` }).catch(() => {});
  context.go(`${kind}/${code}`);
  return true;
}
