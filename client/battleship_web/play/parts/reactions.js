// A row of emoji. A tap sends one floating over the TV.

import { h } from "../../common/dom.js";

/** @import { Context } from "../context.js" */

const FLOAT = { transform: ["none", "translateY(-3em) scale(1.8)"], opacity: [1, 0] };

/** @param {Context} context */
export function reactions({ api, session }) {
  const buttons = api.catalogue?.reactions.map((emoji) => {
    /** @param {{ currentTarget: Element }} tap */
    const onclick = ({ currentTarget }) => {
      // One that comes too fast is dropped, which needs no telling.
      session.send({ type: "react", emoji });
      const isStill = matchMedia("(prefers-reduced-motion: reduce)").matches;
      currentTarget.firstElementChild?.animate(isStill ? { opacity: [0, 1] } : FLOAT, 450);
    };
    return h("button", { type: "button", onclick }, h("span", {}, emoji));
  });
  return h("div", { class: "reactions", role: "group", "aria-label": "React on the TV" }, buttons);
}
