// The sheet on which a tournament is set up.

import { h } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { Terms } from "../model/terms.js";
import { field, form } from "../parts/widgets.js";
import {
  clockFields,
  folded,
  oneOf,
  otherHouseRules,
  rulesFields,
  shipNames,
} from "./terms-fields.js";

/** @import { Context } from "../context.js" */

const UNTIL = "until";
const LENGTHS = [
  ...["30", "60", "90"].map((name) => ({ name, title: `${name} minutes` })),
  { name: UNTIL, title: "Until…" },
];
const CLOCKS = [
  { name: "on", title: "On", help: "Nobody can hold up the room." },
  { name: "off", title: "Off", help: "Take as long as you like." },
];

/** @param {Context} context */
export function offerNewTournament(context) {
  const { api, session } = context;
  const [usual] = session.lobby?.formats ?? [];
  if (!api.catalogue || !usual) return context.notify("The rules have not loaded yet. Try again.");
  const terms = new Terms(api.catalogue, usual.clock);
  const chosen = { format: usual.name, length: "60", clocks: "on" };
  const formats = () => session.lobby?.formats ?? [];
  const isTimed = () => formats().some((it) => it.name === chosen.format && it.timed);

  /** @param {(field: string) => string} read */
  const open = (read) => {
    const organise = findAction(session.lobby, "tournament");
    if (!organise) return context.notify("No more tournaments can be opened just now.");
    const options = chosen.clocks === "on" ? terms.options : { ...terms.options, clock: {} };
    const length =
      chosen.length === UNTIL
        ? { until: next(read(UNTIL)) }
        : { duration: 60 * Number(chosen.length) };
    const { rules } = terms.chosen;
    act(context, organise, { format: chosen.format, rules, options, ...(isTimed() && length) });
  };

  const described = () =>
    formats().map((it) => ({ ...it, help: [it.help, it.estimate].filter(Boolean).join(" ") }));

  const draw = () =>
    form(
      open,
      oneOf("Format", described(), chosen, "format", { columns: 1 }),
      isTimed() && oneOf("How long", LENGTHS, chosen, "length"),
      isTimed() &&
        chosen.length === UNTIL &&
        field("The bell rings at", { name: UNTIL, type: "time", required: true }),
      rulesFields(terms),
      oneOf("Clocks", CLOCKS, chosen, "clocks"),
      chosen.clocks === "on" && clockFields(terms),
      folded("House rules", false, otherHouseRules(terms), shipNames(terms)),
      h("button", { class: "primary large pinned" }, "Take entries"),
    );
  context.show({ title: "New tournament", draw });
}

/**
 * When this device's clock next shows that time, in seconds since 1970.
 * @param {string} timeOfDay Such as `22:30`.
 */
function next(timeOfDay) {
  const [hours, minutes] = timeOfDay.split(":").map(Number);
  const moment = new Date();
  moment.setHours(hours, minutes, 0, 0);
  if (moment.getTime() <= Date.now()) moment.setDate(moment.getDate() + 1);
  return moment.getTime() / 1000;
}
