// The fields that say when an arena ends, for opening one and for moving its end.

import { h } from "../../common/dom.js";
import { field } from "../parts/widgets.js";
import { oneOf } from "./terms-fields.js";

const UNTIL = "until";
const USUAL_SECONDS = 3600;
/** A time of day that passed this recently is a slip, and does not mean tomorrow. */
const JUST_PASSED_MS = 60 * 60 * 1000;

export class EndFields {
  /** @param {number} [seconds] The duration that is chosen at first. */
  constructor(seconds = USUAL_SECONDS) {
    this.length = String(seconds);
    /** Such as `22:30`. */
    this.timeOfDay = "";
    this.problem = "";
  }

  /** The command's `duration` or `until`, or null if the time will not do. */
  read() {
    if (this.length !== UNTIL) return { duration: Number(this.length) };
    const [hours, minutes] = this.timeOfDay.split(":").map(Number);
    const end = new Date(Date.now() - JUST_PASSED_MS);
    const earliest = end.getTime();
    end.setHours(hours, minutes, 0, 0);
    if (end.getTime() <= earliest) end.setDate(end.getDate() + 1);
    if (end.getTime() > Date.now()) return { until: end.getTime() / 1000 };
    this.problem = "That time has already come. Choose a later one.";
    return null;
  }

  /**
   * @param {string} legend
   * @param {number[]} durations The seconds to offer.
   */
  draw(legend, durations) {
    const lengths = durations.map((it) => ({ name: String(it), title: `${it / 60} min` }));
    const choices = [...lengths, { name: UNTIL, title: "Until…" }];
    /** @param {{ target: HTMLInputElement }} event */
    const oninput = ({ target }) => Object.assign(this, { timeOfDay: target.value, problem: "" });
    const time = { type: "time", required: true, value: this.timeOfDay, oninput };
    const alert = { class: "problem", role: "alert", mounted: bringIntoView };
    return [
      oneOf(legend, choices, this, "length", { columns: 3 }),
      this.length === UNTIL && [
        field("It ends at", { ...time, mounted: bringIntoView }),
        this.problem && h("p", alert, this.problem),
      ],
    ];
  }
}

/** @param {Element} element */
function bringIntoView(element) {
  element.scrollIntoView({ block: "center" });
}
