// The grid of game cards.

import { card, showClock } from "./card.js";
import { arrange, currentPage, isTelevision } from "./fit.js";

const AT_ONCE = 16;
// A view is never changed, only replaced, so a card is good for as long as its view is.
const cards = new WeakMap();

/** Returns how many of the games are on show. */
export function drawGames(grid, games) {
  const shown = isTelevision() ? currentPage(worthRoom(games), AT_ONCE) : games;
  for (const game of shown) if (!cards.has(game)) cards.set(game, card(game));
  const wanted = shown.map((game) => cards.get(game));
  // A card that stays is not touched, or its last shot would flash again.
  for (const node of [...grid.children]) if (!wanted.includes(node)) node.remove();
  wanted.forEach((node, index) => {
    if (grid.children[index] !== node) grid.insertBefore(node, grid.children[index] ?? null);
  });
  for (const game of shown) showClock(cards.get(game), game);
  if (shown.length) resize(grid, shown.length);
  return shown.filter((game) => game.phase !== "over").length;
}

/** A result gives way to its rematch, and never pushes a live game off the screen. */
function worthRoom(games) {
  let spare = AT_ONCE - games.filter((game) => game.phase !== "over").length;
  const codes = new Set(games.map((game) => game.game));
  return games.filter((game) => game.phase !== "over" || (!codes.has(game.next) && spare-- > 0));
}

function resize(grid, count) {
  const { clientWidth, clientHeight } = grid;
  const abreast = clientWidth > 600 && count > 1 ? 2 : 1;
  const { text, board, roomy } = isTelevision()
    ? arrange(count, clientWidth, clientHeight)
    : arrange(abreast, clientWidth, clientWidth / abreast);
  grid.style.setProperty("--text", `${text}px`);
  grid.style.setProperty("--board", `${board}px`);
  grid.classList.toggle("roomy", roomy);
}
