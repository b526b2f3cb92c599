// The terms of a new game, kept to combinations that the server's catalogue allows.

import { recall, remember } from "../state/storage.js";

/** @import { Catalogue } from "../state/api.js" */

export class Terms {
  /**
   * @param {Catalogue} catalogue
   * @param {object} [from] The choices to start from, if not those made last.
   */
  constructor(catalogue, from = recall("terms", {})) {
    this.catalogue = catalogue;
    /** Never remembered, since it is given to one person. */
    this.headStart = { player: "", every: String(catalogue.head_starts[1].every) };
    this.chosen = {
      rules: "",
      level: "",
      shipNames: "",
      first: "random",
      /** @type {string[]} */
      houseRules: [],
      placement: 0,
      turn: 0,
      ...from,
    };
    const { rule_sets, levels } = catalogue;
    this.chosen.rules = offered(rule_sets, this.chosen.rules);
    this.chosen.level = offered(levels, this.chosen.level, Math.floor(levels.length / 2));
  }

  get houseRulesOffered() {
    return this.catalogue.house_rules.filter((rule) => rule.rule_sets.includes(this.chosen.rules));
  }

  get houseRules() {
    return this.houseRulesOffered.filter((rule) => this.chosen.houseRules.includes(rule.name));
  }

  get shipNamesOffered() {
    return this.catalogue.ship_names
      .filter((names) => names.rule_sets.includes(this.chosen.rules))
      .filter((names) => this.houseRules.every((rule) => rule.ship_names.includes(names.name)));
  }

  /** @param {string} name */
  toggleHouseRule(name) {
    const { houseRules } = this.chosen;
    const excluded = this.catalogue.house_rules.find((rule) => rule.name === name)?.excludes ?? [];
    this.chosen.houseRules = houseRules.includes(name)
      ? houseRules.filter((rule) => rule !== name)
      : [...houseRules.filter((rule) => !excluded.includes(rule)), name];
  }

  get options() {
    const { shipNames, placement, turn } = this.chosen;
    return {
      ...Object.fromEntries(this.houseRules.map((rule) => [rule.name, true])),
      ship_names: offered(this.shipNamesOffered, shipNames),
      clock: { placement: placement || null, turn: turn || null },
    };
  }

  /**
   * What to add to the command that opens such a game. These terms become the usual ones.
   * @param {{ computer?: boolean, invite?: string }} against
   */
  choose({ computer, invite }) {
    remember("terms", this.chosen);
    const { rules, first, level } = this.chosen;
    const { player, every } = this.headStart;
    const opponent = computer ? level : null;
    const head_start = player ? { player, every: Number(every) } : null;
    return { rules, first, opponent, invite, head_start, options: this.options };
  }
}

/**
 * The name that is wanted if it is on offer, or else the usual one.
 * @param {{ name: string }[]} entries
 * @param {string} wanted
 */
export function offered(entries, wanted, usual = 0) {
  return (entries.find((entry) => entry.name === wanted) ?? entries[usual])?.name;
}
