// What an organiser can do with a tournament: change who is in it, move its end, or stop it.

import { h, name } from "../../common/dom.js";
import { named } from "../../common/text.js";
import { act, findAction } from "../actions.js";
import { button, form, list, section } from "../parts/widgets.js";
import { actionsOf, buttonsFor, byPerson, showMenu } from "./action-menus.js";
import { EndFields } from "./end-fields.js";

/**
 * @import { Action, Bracket } from "protocol"
 * @import { Context } from "../context.js"
 */

/**
 * @param {Context} context
 * @param {string} code
 */
export function showOrganiser(context, code) {
  showMenu(context, "Organise", () => {
    const bracket = context.session.bracket(code);
    if (!bracket || !findAction(bracket, "call_off")) return list([], "This tournament is over.");
    const computers = buttonsFor(context, actionsOf(bracket, "add_computer"));
    const onEntrants = actionsOf(bracket, "drop", "substitute");
    const setEnd = findAction(bracket, "set_end");
    return [
      h("p", { role: "status" }, `${bracket.status}. `, bracket.estimate),
      setEnd && button(setEnd.title, () => offerNewEnd(context, bracket, setEnd)),
      computers.length > 0 && section("Computers", h("div", { class: "wrapping" }, computers)),
      onEntrants.length > 0 &&
        section(
          "Take out or replace",
          byPerson(onEntrants, (person, theirs) => showEntrant(context, bracket, person, theirs)),
        ),
      buttonsFor(context, actionsOf(bracket, "finish", "call_off")),
    ];
  });
}

/**
 * @param {Context} context
 * @param {Bracket} bracket
 * @param {Action} setEnd
 */
function offerNewEnd(context, { format, started }, setEnd) {
  const offered = context.session.lobby?.formats.find(({ name }) => name === format);
  const durations = offered?.durations ?? [];
  const end = new EndFields(durations[0]);
  const send = async () => {
    const choice = end.read();
    if (choice && (await act(context, setEnd, choice))) context.show(null);
  };
  const draw = () =>
    form(
      send,
      end.draw(started ? "How long from now" : "How long", durations),
      h("button", { class: "primary large" }, "Set the end"),
    );
  context.show({ title: setEnd.title, draw });
}

/**
 * @param {Context} context
 * @param {Bracket} bracket
 * @param {string} entrant
 * @param {Action[]} actions
 */
function showEntrant(context, bracket, entrant, actions) {
  const substitute = findAction({ actions }, "substitute");
  showMenu(context, named(entrant), () => [
    buttonsFor(context, actionsOf({ actions }, "drop")),
    substitute && section(`${substitute.title} with`, newcomers(context, bracket, substitute)),
  ]);
}

/**
 * @param {Context} context
 * @param {Bracket} bracket
 * @param {Action} substitute
 */
function newcomers(context, { entrants }, substitute) {
  /** @type {(who: string, choice: object) => ReturnType<typeof h>} */
  const offer = (who, choice) => {
    const title = `${substitute.title} with ${named(who)}`;
    return button(name(who), () => act(context, { ...substitute, title }, choice));
  };
  const people = (context.session.lobby?.players ?? []).filter((it) => !entrants.includes(it.name));
  return h(
    "div",
    { class: "wrapping" },
    people.map((it) => offer(it.name, { by: it.name })),
    context.api.catalogue?.levels.map((it) =>
      offer(`${it.title} (${it.difficulty})`, { computer: it.name }),
    ),
  );
}
