"""A game's rules, clocks and head start, in a few words."""

from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.match import Match
from battleship_server.night.people.directory import Directory
from battleship_shared.rules import HEAD_STARTS, HOUSE_RULES, RULE_SETS, Rules
from battleship_shared.view import Timing


def of_rules(rules: Rules, clock: Timing | None) -> str:
    """`Salvo, No touching, 30 s a turn`."""
    parts = [it.title for name, it in RULE_SETS.items() if name == rules.name]
    parts += [HOUSE_RULES[name].title for name in rules.house_rules]
    return ", ".join([*parts, *(clock.terms if clock else ())])


def of_match(directory: Directory, match: Match, viewer: PlayerId | None) -> str:
    usual = of_rules(match.game.rules, match.setup.clock)
    return ", ".join(filter(None, [usual, head_start(directory, match, viewer)]))


def head_start(directory: Directory, match: Match, viewer: PlayerId | None) -> str | None:
    if not (lead := match.setup.head_start):
        return None
    favoured = (*match.game.players, match.setup.invited)[lead.seat]
    who = "whoever joins gets"
    if favoured:
        who = "you get" if favoured == viewer else f"{directory.name_in_sentence(favoured)} gets"
    gift = next(it.help for every, it in HEAD_STARTS.items() if every == lead.every)
    return f"{who} {gift}"
