// Names and counts, for the few sentences that a page puts together itself.

/**
 * A name within a sentence, isolated so that a right-to-left one cannot reorder the other words.
 * @param {string} name
 */
export function named(name) {
  return /[\u0590-\u08ff\ufb1d-\ufdff\ufe70-\ufeff]/.test(name) ? `\u2068${name}\u2069` : name;
}

/**
 * `1 win`, `2 wins`
 * @param {number} number
 * @param {string} one
 * @param {string} [many]
 */
export function count(number, one, many = `${one}s`) {
  return `${number} ${number === 1 ? one : many}`;
}
