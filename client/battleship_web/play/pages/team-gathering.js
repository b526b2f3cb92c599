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
  const start = actionButton(context, findAction(view, "begin"), {
    class: "primary large guarded",
  });
  return h(
    "div",
    { class: "controls" },
    h("p", { class: "advice" }, HOW_TO_PLAY),
    teamLists(context, view),
    start ??
      h("p", { class: "advice", role: "status" }, view.waiting && sentence(view.waiting.text)),
    h(
      "div",
      { class: "actions" },
      button("Invite", () => offerInvitation(context, code)),
      actionButton(context, findAction(view, "leave")),
    ),
    reactions(context),
  );
}
