"""What a designer copies and makes their own: a starter game, or a system's rules file."""

from collections.abc import Mapping
from difflib import get_close_matches
from pathlib import Path

from shootout.catalogue.names import as_key
from shootout.errors import InputError, unknown
from shootout.files import Output, writing
from shootout.game.system import System
from shootout.game.variants import family, stated
from shootout.spelling import option_text, shell_word
from shootout.studies.rulesets import system_for
from shootout.systems import registry

HOME = Path(__file__).parents[1] / "starters"
STARTERS = {"fantasy": "day.toml", "wargame": "match.toml", "fencing": "match.toml"}  # and nights
HOW_TO_USE = "Change what you like, and delete the rest. Use it with --system FILE.toml."


def template(
    system: str | Path | System, out: str | Path | None = None, *, overwrite: bool = False
) -> str:
    """Something to start your own rules from.

    For a system, it gives a rules file that states all that a variant may change, as it stands.
    For fantasy, wargame or fencing, it copies that starter game and its sheets into a folder, and
    gives the command to run first.

    Args:
        system: A system's name, a rules file, a System, or the name of a starter.
        out: The folder for a starter. Default: one of its name.
        overwrite: Replace files in that folder that you have changed.

    Example:
        >>> print(template("dkon"))
    """
    if isinstance(system, str) and (name := as_key(system)) not in registry.known():
        if name in STARTERS:
            return _copy_starter(name, out or name, overwrite)
        if get_close_matches(name, STARTERS, cutoff=0.75) and not Path(system).suffix:
            raise unknown("starter", system, STARTERS)
    if out is not None:
        raise InputError(
            f"{option_text('out')} is the folder for a starter: {', '.join(STARTERS)}. "
            "A rules file is printed, so save it with > FILE.toml."
        )
    return _rules_file(system)


def _rules_file(system: str | Path | System) -> str:
    import tomlkit  # here, since it would slow the start of every command

    found = system_for(system)
    now, forms = stated(found), found.rules.forms()
    switches, tables = tomlkit.table(), tomlkit.table(is_super_table=True)
    for name, value, spec, _ in found.rules.switches():
        choices = f" Choices: {', '.join(spec.words)}." if spec.words else ""
        switches.add(tomlkit.comment(spec.about + choices)).add(name, value)
    for name, rows in now["tables"].items():
        tables[name] = table = tomlkit.table().add(tomlkit.comment(forms[name].about))
        for key, row in rows.items():
            if isinstance(row, Mapping):
                table[str(key)] = tomlkit.inline_table()
                table[str(key)].update(row)
            else:
                table[str(key)] = row
    document = tomlkit.document()
    document.add(tomlkit.comment(HOW_TO_USE))
    document.update(parent=family(found).name, name="my rules", switches=switches)
    document.update(dice=now["dice"], tables=tables)
    return document.as_string()


def _copy_starter(name: str, folder: str | Path, overwrite: bool) -> str:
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
