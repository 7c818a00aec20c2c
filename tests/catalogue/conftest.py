from collections.abc import Callable
from pathlib import Path

import pytest

from shootout.catalogue import Catalogue, Spec, StatSpecs, load


@pytest.fixture(scope="session")
def specs() -> StatSpecs:
    """A few stats of each sort, so that these tests need no rule system."""
    return {
        "asmrb": {
            "weapon": {
                "dc": Spec("Damage Class", most=60),
                "piercing": Spec("Piercing", least=-20),
                "damage_range": Spec("hexes"),
                "action": Spec("action", str, words=("manual", "automatic")),
            },
            "armour": {"def": Spec("DEF")},
            "fighter": {"str": Spec("STR"), "body": Spec("BODY", least=1)},
        },
        "leadchrome": {"weapon": {"pen": Spec("PEN"), "dc": Spec("DC", float)}},
        "dkon": {
            "weapon": {"e_factor": Spec("E-Factor")},
            "armour": {"projectile": Spec("class"), "melee": Spec("class", words=("proof",))},
        },
    }


@pytest.fixture(scope="session")
def shipped(specs: StatSpecs) -> Catalogue:
    return load([], specs)


@pytest.fixture
def loaded(tmp_path: Path, specs: StatSpecs) -> Callable[..., Catalogue]:
    """Loads each text, or bytes, as a user's file: mine0.toml, mine1.toml and so on."""

    def loaded(*contents: str | bytes) -> Catalogue:
        paths = [tmp_path / f"mine{n}.toml" for n in range(len(contents))]
        for path, content in zip(paths, contents, strict=True):
            path.write_bytes(content.encode() if isinstance(content, str) else content)
        return load(paths, specs)

    return loaded


@pytest.fixture
def sheet(tmp_path: Path, specs: StatSpecs) -> Callable[..., Catalogue]:
    """Loads text, or bytes, as a user's file of that name."""

    def sheet(content: str | bytes, name: str = "mine.csv", **options: dict) -> Catalogue:
        (tmp_path / name).write_bytes(content.encode() if isinstance(content, str) else content)
        return load([tmp_path / name], specs, **options)

    return sheet
