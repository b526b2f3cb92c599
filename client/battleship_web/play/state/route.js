// Which page is up. It is kept in the URL's fragment, so that Back and reloading both work.

import { carryOver } from "./storage.js";

/** `#game/KQXT` has the page `game` and the code `KQXT`. */
export function currentRoute() {
  const [page, code = ""] = location.hash.slice(1).split("/");
  return { page: page || "play", code: code.toUpperCase() };
}

/**
 * @param {string} path Such as `game/KQXT`.
 * @param {{ replace?: boolean }} [options]
 */
export function navigate(path, { replace = false } = {}) {
  if (location.hash === `#${path}`) return;
  history[replace ? "replaceState" : "pushState"](null, "", `#${path}`);
  carryOver();
}

/** What a scanned QR code asked for. It is taken out of the URL, so that it happens once. */
export function takeInvitation() {
  const query = new URLSearchParams(location.search);
  history.replaceState(history.state, "", location.pathname + location.hash);
  return { game: query.get("game")?.toUpperCase(), link: query.get("link") };
}
