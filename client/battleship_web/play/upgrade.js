// Reloads a tab that was left open across an upgrade, at a moment when that loses nothing.

/** @import { Context } from "./context.js" */

const CHECK_MS = 500;

/** @param {Context} context */
export function reloadWhenOutdated(context) {
  const timer = setInterval(() => {
    if (!context.api.isOutdated || !isSafeMoment(context)) return;
    clearInterval(timer);
    location.reload();
  }, CHECK_MS);
}

/** @param {Context} context */
function isSafeMoment({ session, sheet, unsent }) {
  const { state, refusal, pending } = session.connection;
  if (refusal?.code === "bad_protocol") return true;
  const isWriting =
    document.activeElement instanceof HTMLInputElement || Array.from(unsent.values()).some(Boolean);
  const isAtABoard = Boolean(session.shown) && !document.hidden;
  return state === "online" && pending.size === 0 && !sheet && !isWriting && !isAtABoard;
}
