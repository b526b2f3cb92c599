// Confetti, for a winner.

import { h } from "../../common/dom.js";

export const CONFETTI = h(
  "div",
  { key: "confetti", class: "confetti", "aria-hidden": true },
  Array.from({ length: 60 }, (_, index) =>
    h("i", { "--across": (index * 37) % 100, "--late": (index * 13) % 60 }),
  ),
);
