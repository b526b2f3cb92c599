"""A game's rules and head start, in a few words."""

from battleship_server.engine.moves import PlayerId
from battleship_server.night.games.match import Match
from battleship_server.night.people.directory import Directory
from battleship_shared.rules import HEAD_STARTS, HOUSE_RULES, RULE_SETS, Described, Rules


def of_rules(rules: Rules) -> str:
    """`Salvo, No touching`. A clock goes unsaid, since it is on screen when it matters."""
    return ", ".join(it.title for it in _chosen(rules))


def explained(rules: Rules) -> str:
    """The same for someone who is asked to play them, with what each changes from Classic."""
    unusual = [it for it in _chosen(rules) if it is not RULE_SETS["classic"]]
    return " ".join(f"{it.title}: {it.help[0].lower()}{it.help[1:]}" for it in unusual)


def offer(directory: Directory, match: Match, viewer: PlayerId | None) -> str:
    """Sentences on all that is unusual in a game that the viewer could join."""
    lead = head_start(directory, match, viewer)
    parts = [
        explained(match.game.rules),
        f"Head start: {lead}." if lead else "",
        "There is a clock." if match.setup.clock else "",
    ]
    return " ".join(filter(None, parts))


def of_match(directory: Directory, match: Match, viewer: PlayerId | None) -> str:
    usual = of_rules(match.game.rules)
    return ", ".join(filter(None, [usual, head_start(directory, match, viewer)]))


def rematch(directory: Directory, match: Match, seat: int) -> str:
    """That seat's request for one, with any other rules that it proposes."""
    who, rules = (
        directory.name_in_sentence(match.game.players[seat]),
        match.game.seats[seat].rematch_rules,
    )
    if not rules:
        return f"{who} wants a rematch."
    return f"{who} wants a rematch, with other rules. {explained(rules) or 'They are Classic.'}"


def head_start(directory: Directory, match: Match, viewer: PlayerId | None) -> str | None:
    if not (lead := match.setup.head_start):
        return None
    favoured = (*match.game.players, match.setup.invited)[lead.seat]
    who = "whoever joins gets"
    if favoured:
        who = "you get" if favoured == viewer else f"{directory.name_in_sentence(favoured)} gets"
    gift = next(it.help for every, it in HEAD_STARTS.items() if every == lead.every)
    return f"{who} {gift}"


def _chosen(rules: Rules) -> list[Described]:
    rule_set = [it for name, it in RULE_SETS.items() if name == rules.name]
    return [*rule_set, *(HOUSE_RULES[name] for name in rules.house_rules)]
