// Remembers a drawing, since a page is drawn far more often than a game changes.

/**
 * The same function, worked out once for each thing that it is given.
 * @template {object} Thing
 * @template Result
 * @param {(thing: Thing) => Result} work
 * @returns {(thing: Thing) => Result}
 */
export function memoise(work) {
  const results = new WeakMap();
  return (thing) => {
    if (!results.has(thing)) results.set(thing, work(thing));
    return results.get(thing);
  };
}
