// A page is drawn far more often than a game changes, and `render` skips a sketch that it has seen.

/**
 * The same function, worked out once for each thing that it is given.
 * @template {object} Thing
 * @template Result
 * @param {(thing: Thing) => Result} work
 * @returns {(thing: Thing) => Result}
 */
export function once(work) {
  const results = new WeakMap();
  return (thing) => {
    if (!results.has(thing)) results.set(thing, work(thing));
    return results.get(thing);
  };
}
