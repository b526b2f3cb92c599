// The terms of a new game, kept to combinations that the server's catalogue allows.

import { recall, remember } from "../state/storage.js";

/** @import { Catalogue } from "../state/api.js" */

export class Terms {
  /**
   * Starts from the terms used last.
   * @param {Catalogue} catalogue
   */
  constructor(catalogue) {
    this.catalogue = catalogue;
    this.chosen = {
      rules: "",
      level: "",
      shipNames: "",
      first: "random",
      /** @type {string[]} */
      houseRules: [],
      placement: 0,
      turn: 0,
      ...recall("terms", {}),
    };
  }

  get rules() {
    return offered(this.catalogue.rule_sets, this.chosen.rules, 0);
  }

  get level() {
    const { levels } = this.catalogue;
    return offered(levels, this.chosen.level, Math.floor(levels.length / 2));
  }

  get houseRulesOffered() {
    return this.catalogue.house_rules.filter((rule) => rule.rule_sets.includes(this.rules));
  }

  get houseRules() {
    return this.houseRulesOffered.filter((rule) => this.chosen.houseRules.includes(rule.name));
  }

  get shipNamesOffered() {
    return this.catalogue.ship_names
      .filter((names) => names.rule_sets.includes(this.rules))
      .filter((names) => this.houseRules.every((rule) => rule.ship_names.includes(names.name)));
  }

  get shipNames() {
    return offered(this.shipNamesOffered, this.chosen.shipNames, 0);
  }

  /** @param {string} name */
  toggleHouseRule(name) {
    const others = this.chosen.houseRules.filter((rule) => rule !== name);
    this.chosen.houseRules = this.chosen.houseRules.includes(name) ? others : [...others, name];
  }

  /**
   * What to add to the command that opens such a game. These terms become the usual ones.
   * @param {{ computer?: boolean, invite?: string }} against
   */
  settle({ computer, invite }) {
    remember("terms", this.chosen);
    const { first, placement, turn } = this.chosen;
    const options = {
      ...Object.fromEntries(this.houseRules.map((rule) => [rule.name, true])),
      ship_names: this.shipNames,
      clock: { placement: placement || null, turn: turn || null },
    };
    return { rules: this.rules, first, opponent: computer ? this.level : null, invite, options };
  }
}

/**
 * @param {{ name: string }[]} entries
 * @param {string} wanted
 * @param {number} usual
 */
function offered(entries, wanted, usual) {
  return (entries.find((entry) => entry.name === wanted) ?? entries[usual])?.name;
}
