// The grid of game cards.

import { render } from "../common/dom.js";
import { card } from "./card.js";
import { arrange, isTelevision, rem } from "./fit.js";

// A view is never changed, only replaced, so a card is good for as long as its view is.
const cards = new WeakMap();

export function drawGames(grid, games, now) {
  const gutter = games.length && resize(grid, games.length);
  const wanted = games.map((game) => {
    const seconds = game.phase === "over" ? null : game.record.timeLeft(now);
    const left = seconds > 0 ? Math.ceil(seconds) : null;
    const drawn = cards.get(game);
    if (!drawn || drawn.left !== left || drawn.gutter !== gutter) {
      cards.set(game, { left, gutter, card: card(game, gutter, left) });
    }
    return cards.get(game).card;
  });
  render(grid, wanted);
}

/** Returns the gutter in which a board's coordinates are large enough to read. */
function resize(grid, count) {
  const { clientWidth, clientHeight } = grid;
  const abreast = clientWidth > 600 && count > 1 ? 2 : 1;
  const { text, board } = isTelevision()
    ? arrange(count, clientWidth, clientHeight)
    : arrange(1, (clientWidth - rem()) / abreast, Infinity);
  grid.style.setProperty("--text", `${text}px`);
  grid.style.setProperty("--board", `${board}px`);
  const letter = (isTelevision() ? 1.01 : 0.6) * rem();
  const gutter = Math.max(6, (100 * letter) / (0.66 * board - letter));
  grid.style.setProperty("--count", `${Math.max(6, 0.66 * gutter)}px`);
  return gutter;
}
