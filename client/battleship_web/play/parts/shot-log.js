// Every volley of a game, in words.

import { h } from "../../common/dom.js";
import { memoise } from "./memoise.js";
import { sentence } from "./sentence.js";

export const shotLog = memoise(
  (/** @type {import("../../common/record.js").GameRecord} */ { view }) => {
    const lines = view.volleys.map(({ sunk, hits, text }) =>
      h("li", { class: sunk.length ? "sinking" : !hits && "quiet" }, sentence(text)),
    );
    const frame = { class: "log", role: "group", "aria-label": "Shots", tabindex: 0 };
    return h("div", frame, h("ol", {}, lines));
  },
);
