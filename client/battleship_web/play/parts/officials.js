// The ways into the organiser's and the host's sheets, whose modules come only when asked for.

/** @import { Context } from "../context.js" */

/** @param {Context} context */
export async function openNewTournament(context) {
  (await load(context, () => import("../host/new-tournament.js")))?.offerNewTournament(context);
}

/**
 * @param {Context} context
 * @param {string} code
 */
export async function openOrganiser(context, code) {
  (await load(context, () => import("../host/organiser.js")))?.showOrganiser(context, code);
}

/** @param {Context} context */
export async function openHostControls(context) {
  (await load(context, () => import("../host/controls.js")))?.showControls(context);
}

/**
 * A browser does not try a failed import again, so none is tried offline.
 * @template Module
 * @param {Context} context
 * @param {() => Promise<Module>} fetchModule
 */
async function load(context, fetchModule) {
  if (context.session.connection.state !== "online") {
    context.notify("You are offline. Try again shortly.");
    return null;
  }
  return fetchModule().catch(() => {
    context.notify("That did not load. Reload the page, and try again.");
    return null;
  });
}
