// A player's guesses at which cells of a salvo hit, where the rules tell only how many.

/**
 * @import { Volley } from "protocol"
 * @typedef {{ [cell: string]: "hit" | "miss" }} Guesses
 */

export class Pencil {
  /** @param {Guesses} [guesses] */
  constructor(guesses = {}) {
    this.guesses = guesses;
  }

  /**
   * Guess a hit, then a miss, then rub it out.
   * @param {string} cell
   */
  mark(cell) {
    const now = this.guesses[cell];
    if (now === "miss") delete this.guesses[cell];
    else this.guesses[cell] = now ? "miss" : "hit";
  }

  /**
   * The guessed cells that their volley's count rules out.
   * @param {Volley[]} volleys
   */
  ruledOut(volleys) {
    return volleys.flatMap(({ cells, hits }) => {
      const [asHits, asMisses] = ["hit", "miss"].map((guess) =>
        cells.filter((cell) => this.guesses[cell] === guess),
      );
      if (asHits.length > hits) return asHits;
      return asMisses.length > cells.length - hits ? asMisses : [];
    });
  }
}
