// What the page remembers between visits.

const PREFIX = "battleship.";

/** @type {{ [key: string]: unknown }} What storage refused. The history entry outlasts a reload. */
const carried = { ...history.state?.carried };

/**
 * Missing or damaged values give `fallback`.
 * @template T
 * @param {string} key
 * @param {T} fallback
 * @returns {T}
 */
export function recall(key, fallback) {
  let value = carried[key];
  try {
    value ??= JSON.parse(localStorage.getItem(PREFIX + key) ?? "null");
  } catch {
    // A private tab may refuse storage.
  }
  const isAlike = value?.constructor === Object(fallback).constructor;
  return isAlike ? /** @type {T} */ (value) : fallback;
}

/**
 * @param {string} key
 * @param {unknown} value
 */
export function remember(key, value) {
  try {
    localStorage.setItem(PREFIX + key, JSON.stringify(value));
    delete carried[key];
  } catch {
    carried[key] = value;
    carryOver();
  }
}

/** @param {string} key */
export function erase(key) {
  delete carried[key];
  carryOver();
  try {
    localStorage.removeItem(PREFIX + key);
  } catch {
    // Where storage is refused, it holds nothing.
  }
}

/** Call this on arriving at another history entry. */
export function carryOver() {
  try {
    history.replaceState({ ...history.state, carried }, "");
  } catch {
    // Safari rations these calls. The next one makes up for it.
  }
}
