"""Who each id is. Everything else holds ids, and looks a name up only to say it."""

from battleship_server.engine.moves import PlayerId
from battleship_server.storage import notices, players
from battleship_server.storage.database import Database
from battleship_server.storage.players import Player
from battleship_shared.errors import Refusal
from battleship_shared.text import in_sentence


class Directory:
    def __init__(self, db: Database) -> None:
        self._db = db
        self._known: dict[PlayerId, Player] = {}

    def __getitem__(self, player: PlayerId) -> Player:
        if player not in self._known:
            self._known[player] = players.by_id(self._db, player)
        return self._known[player]

    def changed(self) -> None:
        self._known.clear()

    def name(self, player: PlayerId) -> str:
        return self[player].name

    def name_if_any(self, player: PlayerId | None) -> str | None:
        return self[player].name if player else None

    def name_in_sentence(self, player: PlayerId) -> str:
        return in_sentence(self[player].name)

    def spell(self, text: str) -> str:
        """A kept sentence, with the present names of those whom it mentions."""
        return notices.spell(text, self.name_in_sentence)

    def is_computer(self, player: PlayerId) -> bool:
        return self[player].level is not None

    def find(self, name: str, *, or_computer: bool = False) -> PlayerId:
        """The player of that name, however it is cased or spaced."""
        if (player := players.by_name(self._db, name)) and (or_computer or not player.level):
            return player.id
        raise Refusal("no_such_player", "Nobody of that name has been here.")
