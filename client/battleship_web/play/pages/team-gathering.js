// A team battle before its start: the teams filling up.

import { h } from "../../common/dom.js";
import { actionButton, findAction } from "../actions.js";
import { reactions } from "../parts/reactions.js";
import { sentence } from "../parts/sentence.js";
import { HOW_TO_PLAY, teamLists } from "../parts/teams.js";
import { button } from "../parts/widgets.js";
import { offerInvitation } from "../sheets/player-menu.js";

/**
 * @import { GameRecord } from "../../common/record.js"
 * @import { Context } from "../context.js"
 */

/**
 * @param {Context} context
 * @param {GameRecord} record
 */
export function gathering(context, { view, code }) {
  const isShort = view.teams?.some(
    ({ members }, seat) => !members.length && !view.players[seat].computer,
  );
  const lead = { class: "primary large guarded" };
  const invite = () => offerInvitation(context, code);
  const begin = findAction(view, "begin");
  // While a team is empty, what the battle needs is people.
  const [first, second] = isShort
    ? [button("Invite people", invite, lead), actionButton(context, begin)]
    : [actionButton(context, begin, lead), button("Invite", invite)];
  return h(
    "div",
    { class: "controls" },
    h("p", { class: "advice" }, HOW_TO_PLAY),
    teamLists(context, view),
    !begin && h("p", { class: "advice", role: "status" }, sentence(view.waiting?.text ?? "")),
    first,
    h("div", { class: "actions" }, second, actionButton(context, findAction(view, "leave"))),
    reactions(context),
  );
}
