"""Changing a player's name everywhere at once."""

from battleship_server.night.changes import Change, commit
from battleship_server.night.night import Night
from battleship_server.night.people.guest import Guest
from battleship_server.storage import chat, games, players, results


async def rename(night: Night, guest: Guest, wanted: str) -> str:
    """Names stand in seats, results and brackets, so it holds the lock on each of those."""
    async with night.seating_lock:
        old = guest.player
        async with night.matches.holding(night.matches.mentioning(old)), night.names.lock:
            new = night.names.check_rename(old, wanted)
            if new == old:
                return new

            def follow() -> None:
                night.roster.rename(old, new)
                night.matches.rename(old, new)
                night.standings.forget()
                night.lobby.changed()

            writes = [
                *players.rename(old, new),
                *games.rename(old, new),
                *results.rename(old, new),
                chat.rename(old, new),
            ]
            await commit(night.db, Change(writes, follow), *night.tournaments.renaming(old, new))
            return new
