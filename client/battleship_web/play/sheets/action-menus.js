// Laying out the many actions of an organiser or a host.

import { h, name } from "../../common/dom.js";
import { actionButton } from "../actions.js";
import { button } from "../parts/widgets.js";

/**
 * @import { Action } from "protocol"
 * @import { Content } from "../../common/dom.js"
 * @import { Context, Sheet } from "../context.js"
 */

/**
 * @param {{ actions: Action[] } | null | undefined} subject
 * @param {string[]} kinds In the order to offer them.
 */
export function actionsOf(subject, ...kinds) {
  return kinds.flatMap((kind) => subject?.actions.filter((it) => it.kind === kind) ?? []);
}

/**
 * @param {Context} context
 * @param {Action[]} actions
 */
export function buttonsFor(context, actions) {
  return actions.map((action) =>
    actionButton(context, action, { key: action.title, class: Boolean(action.warning) && "risky" }),
  );
}

/**
 * A sheet of buttons, which the second half of the tap that opened it cannot press.
 * @param {Context} context
 * @param {string} title
 * @param {() => Content} draw
 * @param {Sheet["listings"]} [listings]
 */
export function showMenu(context, title, draw, listings) {
  context.show({ title, listings, draw: () => h("div", { class: "stack guarded" }, draw()) });
}

/**
 * A button for each person whom these actions name.
 * @param {Action[]} actions
 * @param {(person: string, theirs: Action[]) => unknown} open
 */
export function byPerson(actions, open) {
  const people = Array.from(new Set(actions.map(({ command }) => String(command.name))));
  people.sort((one, other) => one.localeCompare(other));
  const buttons = people.map((person) => {
    const theirs = actions.filter(({ command }) => command.name === person);
    return button(name(person), () => open(person, theirs), { key: person });
  });
  return h("div", { class: "wrapping" }, buttons);
}
