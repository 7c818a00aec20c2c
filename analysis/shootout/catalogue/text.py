"""A user's file as bytes."""

from pathlib import Path

from shootout.errors import InputError
from shootout.files import note_read


def bytes_of(path: Path, what: str, most: int) -> bytes:
    try:
        if path.is_dir():
            raise InputError(f"{path} is a folder. Name a {what} file in it.")
        with path.open("rb") as file:
            data = file.read(most + 1)
    except FileNotFoundError:
        raise InputError(
            f"There is no {what} file {path} (looked for {path.absolute()}). Check the path."
        ) from None
    except OSError as error:
        raise InputError(f"Cannot read {path}: {error.strerror}. Check the path.") from None
    if len(data) > most:
        raise InputError(f"{path} is over the limit of {most / 1e6:g} MB. Split it up.")
    note_read(path)
    return data
