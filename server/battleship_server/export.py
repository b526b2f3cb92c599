"""`--export`: writing the results as files, whether or not the server is running."""

import tempfile
from contextlib import closing
from pathlib import Path

from battleship_server.config import CannotStart
from battleship_server.storage import backups, spreadsheets
from battleship_server.storage.database import Database


def export(data: Path, folder: Path) -> None:
    """Write all time's results from a copy, which can be upgraded while the original is not."""
    try:
        with tempfile.TemporaryDirectory() as scratch:
            backups.back_up(data, copy := Path(scratch, "copy.db"))
            folder.mkdir(parents=True, exist_ok=True)
            with closing(Database(copy)) as db:
                for name, parts in spreadsheets.FILES.items():
                    with (folder / name).open("wb") as file:
                        file.writelines(parts(db, 0))
    except OSError as error:
        raise CannotStart(f"Cannot export to {folder}: {error.strerror}.") from None
    print(f"Wrote {' and '.join(spreadsheets.FILES)} in {folder}")
