// Fitting the wall to a screen that nobody can scroll.

const PAGE_MS = 10000;
// The same query as in the stylesheets. On a narrower screen the page scrolls instead.
const television = matchMedia("(min-width: 900px) and (min-height: 480px) and (orientation: landscape)");

export function isTelevision() {
  return television.matches;
}

export function rem() {
  return parseFloat(getComputedStyle(document.documentElement).fontSize);
}

export function currentTurn() {
  return Math.floor(performance.now() / PAGE_MS);
}

/** The number of columns that gives `count` cards the largest boards, and the sizes that go with it. */
export function arrange(count, width, height) {
  const gap = 0.3 * rem();
  const layouts = Array.from({ length: count }, (_, index) => {
    const columns = index + 1;
    const rows = Math.ceil(count / columns);
    const across = width / columns - gap;
    const down = height / rows - gap;
    return { columns, ...sizes(across, down) };
  });
  return layouts.reduce((best, layout) => (layout.board > best.board ? layout : best));
}

/** These multiples of the text size are the card's paddings and rows in games.css. */
function sizes(width, height) {
  const smallest = isTelevision() ? rem() : 0.85 * rem();
  const text = Math.max(smallest, Math.min(1.6 * rem(), width / 38, height / 25));
  const board = Math.min((width - 1.8 * text - 2) / 2, height - 6.6 * text - 2);
  return { text, board: Math.floor(board) };
}
