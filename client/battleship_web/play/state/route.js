// Which page is up, and what the browser's Back button does.
//
// The page has two history entries, a lower and an upper, and lives on the upper. Back drops it to
// the lower, where it decides what was meant and goes forward again. So a sheet or a game can take
// a Back for itself, and an evening's pages do not pile up. The URL's fragment serves a reload.

import { carryOver } from "./storage.js";

const HOME = "play";

let path = location.hash.slice(1) || HOME;
/** @type {string[]} The pages that led here from the lobby. */
let trail = [];

/** `#game/KQXT` has the page `game` and the code `KQXT`. */
export function currentRoute() {
  const [page, code = ""] = path.split("/");
  return { page, code: code.toUpperCase() };
}

/**
 * @param {string} to Such as `game/KQXT`.
 * @param {{ replace?: boolean }} [options] Whether Back should pass over the page that is up.
 */
export function navigate(to, { replace = false } = {}) {
  if (to === path) return;
  if (!to.includes("/")) trail = [];
  else if (trail.includes(to)) trail = trail.slice(0, trail.indexOf(to));
  else if (!replace) trail.push(path);
  path = to;
  showPath();
}

/** Go to the page that led here. False at home, where there is none. */
export function retrace() {
  if (path === HOME) return false;
  navigate(trail.pop() ?? HOME, { replace: true });
  return true;
}

/** Call this at each touch or key: browsers skip an entry that was made without one. */
export function catchBack() {
  if (history.state?.level !== "upper") {
    history.replaceState({ ...history.state, level: "lower" }, "");
    history.pushState({ ...history.state, level: "upper" }, "");
  }
}

/**
 * @param {object} page
 * @param {() => boolean} page.onBack False if it had no use for it. The next Back then leaves.
 * @param {() => void} page.onJump The address was changed by hand.
 */
export function followHistory({ onBack, onJump }) {
  window.addEventListener("popstate", ({ state }) => {
    if (!state?.level) {
      navigate(location.hash.slice(1) || HOME);
      onJump();
    }
    const isUsed = state?.level === "lower" && onBack();
    showPath();
    carryOver();
    if (isUsed) history.forward();
  });
}

function showPath() {
  history.replaceState(history.state, "", `#${path}`);
}

/** Take what a scanned QR code asked for out of the URL, so that it happens once. */
export function takeInvitation() {
  history.replaceState(history.state, "", location.pathname + location.hash);
}
