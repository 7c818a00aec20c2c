"""The starter games, which a designer copies and makes their own."""

from pathlib import Path

from shootout.files import Output, writing
from shootout.spelling import shell_word

HOME = Path(__file__).parents[1] / "starters"
STARTERS = {"fantasy": "day.toml", "wargame": "match.toml", "fencing": "match.toml"}  # and nights


def copy_starter(name: str, folder: str | Path, overwrite: bool) -> str:
    """Gives what to tell the user. If any file is in the way, none is written."""
    files = sorted(each for each in (HOME / name).iterdir() if each.is_file())
    outputs = [Output(Path(folder, each.name), "a starter's file", overwrite) for each in files]
    with writing(*outputs):
        for file, output in zip(files, outputs, strict=True):
            output.write(file.read_bytes())
    played = (Path(folder, each).as_posix() for each in (STARTERS[name], f"{name}.py"))
    night, game = map(shell_word, played)
    return (
        f"Wrote {', '.join(each.name for each in files)} in {folder}. Run this first:\n\n"
        f"shootout encounter {night} --system {game}\n"
    )
