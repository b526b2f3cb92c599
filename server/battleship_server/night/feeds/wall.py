"""What only walls are sent: the night called out a sentence at a time, and guests' reactions.

A wall is a spectator who follows the lobby. None of this is stored.
"""

from weakref import WeakKeyDictionary

from battleship_server.engine.game import Game
from battleship_server.engine.moves import PlayerId
from battleship_server.night.feeds.lobby import LobbyFeed
from battleship_server.night.games.match import Match
from battleship_server.night.state import NightState
from battleship_server.storage import results
from battleship_shared.badges import REACTIONS
from battleship_shared.errors import Refusal
from battleship_shared.messages import Callout, CalloutKind, Message, Reaction
from battleship_shared.text import count

_STREAK = 3


class WallFeed:
    def __init__(self, night: NightState, lobby: LobbyFeed) -> None:
        self._night = night
        self._lobby = lobby
        self._leader = night.spotlight.leader
        self._last_seen: WeakKeyDictionary[Match, Game] = WeakKeyDictionary(
            {match: match.game for match in night.matches.live.values()}
        )
        night.matches.listeners.append(self._match_changed)

    def react(self, player: PlayerId, emoji: str) -> None:
        # A keyboard may add the selector that asks for a picture.
        if (emoji := emoji.strip().removesuffix("\ufe0f")) not in REACTIONS:
            raise Refusal("bad_message", f"The reactions are {' '.join(REACTIONS)}.")
        self._send(Reaction(name=self._night.directory.name(player), emoji=emoji))

    def call_arrival(self, player: PlayerId) -> None:
        """Call it before they count as online. Coming back is no arrival."""
        night = self._night
        seen = (
            night.roster.online,
            night.roster.left_at,
            night.matches.seated,
            night.matches.in_team,
        )
        if not any(player in them for them in seen):
            self._call("arrival", "{} has arrived!", player)

    def call_ruling(self, match: Match) -> None:
        players, ending = match.game.players, match.game.ending
        if ending and ending.winner is not None:
            winner, loser = players[ending.winner], players[1 - ending.winner]
            self._call("ruling", "The host gave {} the win against {}.", winner, loser)
        elif players[1:]:
            self._call("ruling", "The host cancelled the game between {} and {}.", *players)

    def tick(self) -> None:
        before, leader = self._leader, self._night.spotlight.leader
        if leader and (not before or before[0] != leader[0]):
            self._call("leader", f"{{}} takes the lead, with {count(leader[1], 'win')}!", leader[0])
        self._leader = leader

    def _match_changed(self, match: Match) -> None:
        before, game = self._last_seen.get(match), match.game
        self._last_seen[match] = game
        if not before or before.ending:
            return
        if game.ending and game.ending.winner is not None:
            winner = game.players[game.ending.winner]
            wins = (
                0
                if match.teams or self._night.matches.has_computer(match)
                else results.wins_in_a_row(self._night.db, winner)
            )
            if wins >= _STREAK:
                self._call("streak", f"{{}} has won {wins} in a row!", winner)
        elif not game.ending:
            needed = sum(ship.length for ship in game.rules.ships)
            for player, had, has in zip(game.players, before.hits, game.hits, strict=False):
                if had < has == needed - 1:
                    self._call("match point", "One more hit wins it for {}!", player)

    def _call(self, kind: CalloutKind, words: str, *players: PlayerId) -> None:
        directory = self._night.directory
        text = words.format(*map(directory.name_in_sentence, players))
        self._send(Callout(kind=kind, text=text, name=directory.name(players[0])))

    def _send(self, message: Message) -> None:
        for guest in self._lobby.followers:
            if guest.id is None:
                guest.send(message)
