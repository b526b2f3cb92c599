// The sheet on which a tournament is set up.

import { h } from "../../common/dom.js";
import { act, findAction } from "../actions.js";
import { form } from "../parts/widgets.js";
import { EndFields } from "./end-fields.js";
import {
  clockFields,
  folded,
  oneOf,
  otherHouseRules,
  rulesFields,
  shipNames,
  termsFor,
} from "./terms-fields.js";

/** @import { Context } from "../context.js" */

const CLOCKS = [
  { name: "on", title: "On", help: "Nobody can hold up the room." },
  { name: "off", title: "Off", help: "Take as long as you like." },
];

/** @param {Context} context */
export function offerNewTournament(context) {
  const { session } = context;
  const [usual] = session.lobby?.formats ?? [];
  const terms = termsFor(context, usual.clock);
  if (!terms) return;
  const chosen = { format: usual.name, clocks: "on" };
  const end = new EndFields();
  const formats = () => session.lobby?.formats ?? [];
  const durations = () => formats().find((it) => it.name === chosen.format)?.durations ?? [];

  const open = () => {
    const organise = findAction(session.lobby, "tournament");
    if (!organise) return context.notify("No more tournaments can be opened just now.");
    const options = chosen.clocks === "on" ? terms.options : { ...terms.options, clock: {} };
    const length = durations().length > 0 ? end.read() : {};
    const { rules } = terms.chosen;
    if (length) act(context, organise, { format: chosen.format, rules, options, ...length });
  };

  const described = () =>
    formats().map((it) => ({ ...it, help: [it.help, it.estimate].filter(Boolean).join(" ") }));

  const draw = () =>
    form(
      open,
      oneOf("Format", described(), chosen, "format", { columns: 1 }),
      durations().length > 0 && end.draw("How long", durations()),
      rulesFields(terms),
      oneOf("Clocks", CLOCKS, chosen, "clocks"),
      chosen.clocks === "on" && clockFields(terms),
      folded("House rules", false, otherHouseRules(terms), shipNames(terms)),
      h("button", { class: "primary large pinned" }, "Open"),
    );
  context.show({ title: "New tournament", draw });
}
