// The teams of a team battle: who is in them, and who called the most hits.

import { h, name } from "../../common/dom.js";
import { count } from "../../common/text.js";
import { actionButton } from "../actions.js";
import { person } from "../sheets/record.js";

/**
 * @import { Team, View } from "protocol"
 * @import { Context } from "../context.js"
 */

export const HOW_TO_PLAY =
  "Everyone taps squares, and your team fires at the most-picked. Be first to pick a hit, and you score.";

/**
 * Both teams side by side, each with the way into it.
 * @param {Context} context
 * @param {View} view
 */
export function teamLists(context, { teams, you, players, actions, phase }) {
  const panels = teams?.map((team, seat) => {
    const join = actions.find(({ kind, command }) => kind === "join_team" && command.seat === seat);
    const members = team.members.map((member) =>
      h(
        "li",
        { key: member.name, class: !member.online && "quiet" },
        person(context, member.name),
        phase !== "waiting" && h("b", {}, member.points),
      ),
    );
    const size = players[seat].computer ? "" : count(members.length, "player");
    return h(
      "section",
      { class: "team", "data-team": team.colour },
      h(
        "h2",
        {},
        name(team.name),
        h("small", {}, seat === you ? `Your team · ${members.length}` : size),
      ),
      h("ul", {}, members),
      actionButton(context, join, { class: "guarded" }),
    );
  });
  return h("div", { class: "teams" }, panels);
}

/**
 * @param {Context} context
 * @param {View} view
 */
export function bestGunners(context, { teams, gunners }) {
  if (!teams || gunners.length === 0) return null;
  const rows = gunners.map(({ name: gunner, points, seat }) =>
    h(
      "li",
      { "data-team": teams[seat].colour },
      person(context, gunner),
      h("b", {}, count(points, "hit")),
    ),
  );
  return h(
    "section",
    { class: "gunners" },
    h("h2", { class: "label" }, "Best gunners"),
    h("ol", {}, rows),
  );
}

/**
 * How many hits the player has called.
 * @param {Context} context
 * @param {Team} team
 */
export function ownPoints({ session }, team) {
  return team.members.find((member) => member.name === session.name)?.points ?? 0;
}
