"""Notes and errors are data, so nothing depends on their wording."""

import json
import pickle
import re
from pathlib import Path

import numpy as np
import pytest

import shootout as so
from shootout import errors, notes
from shootout.errors import InputError
from shootout.notes import Level, Note, NoteKind, deciding, restored, stored
from shootout.results.provenance import reason_code
from shootout.results.words import Words
from shootout.studies import exact
from shootout.studies.evaluate import Evaluator

RELEASES = Path(__file__).parent / "compatibility"
BEATS = NoteKind("beats", Level.DECISIVE, "In {game}, {names:; } win {share:.0%}.{aside}")
ASIDE = NoteKind("aside", Level.DETAIL, " So does {name}.")
NOTE = BEATS(game="Ash", names=["Elm", "Ash tree"], share=np.float64(0.5), aside=ASIDE(name="Elm"))
UNSEEN = "\N{ZERO WIDTH SPACE}"


def test_a_note_is_its_sentence():
    assert NOTE == "In Ash, Elm; Ash tree win 50%. So does Elm."
    assert BEATS.among(["In Ash", ASIDE(name="Ash"), NOTE]) == [NOTE]


def test_labels_replace_whole_names_once():
    labelled = NOTE.labelled({"Ash": "Elm", "Elm": "{Oak}", "win": "lose"})
    assert labelled == "In Elm, {Oak}; Ash tree win 50%. So does {Oak}."


def test_a_note_is_stored_whole():
    from_json = json.loads(json.dumps(stored(NOTE)), object_hook=restored)
    for again in (from_json, pickle.loads(pickle.dumps(NOTE))):
        assert (again, again.kind, again.args) == (NOTE, BEATS, NOTE.args)
        assert again.args["aside"].kind == ASIDE


def test_a_result_with_a_damaged_note_is_refused(tmp_path):
    saved = json.loads((RELEASES / "0.2.0/results/exact.json").read_text("utf-8"))
    saved["provenance"]["notes"] = [stored(NOTE) | {"wording": "{game.upper}"}]
    (path := tmp_path / "result.json").write_text(json.dumps(saved), "utf-8")
    with pytest.raises(InputError, match="not a whole Shootout result"):
        so.load(path)


def test_at_most_three_decide_and_warnings_come_first():
    quirk, *rest = (ASIDE(name=name).at(level) for name, level in enumerate(reversed(Level)))
    assert [note.level for note in deciding(["text", quirk, *rest])] == [*Level][:2]
    many = [ASIDE(name=name).at(Level.DECISIVE) for name in "ABC"]
    assert deciding([*many, rest[-1]]) == [rest[-1], *many[:2]]


@pytest.mark.parametrize(
    "path",
    sorted(RELEASES.glob("0.[12].*/results/*.json")),  # later releases store notes as data
    ids=lambda path: "/".join(path.parts[-3::2]),
)
def test_the_sentences_of_earlier_releases_open_as_notes(path, tmp_path):
    old, opened = json.loads(path.read_text("utf-8")), so.load(path)
    opened.save(tmp_path / "again.json")
    for result in (opened, so.load(tmp_path / "again.json")):
        held = result.provenance["notes"], result.notes if "shown" in old else []
        assert [*map(list, held)] == [old["provenance"]["notes"], old.get("notes", [])]
        assert all(isinstance(note, Note) for each in held for note in each)
        assert {note.level for note in result.caveats()} <= {Level.CAVEAT}


def test_an_old_note_takes_labels_and_an_old_reason_has_a_code():
    caveat = so.load(RELEASES / "0.2.0/results/diff.json").caveats()[0]
    assert caveat.labelled({"ASMRB": "My game"}).startswith("In My game, a vest")
    blank = so.load(RELEASES / "0.1.0-bursts/results/exact-blank.json")
    (why,) = blank.cells["not_covered"].dropna().unique()
    assert reason_code(blank.provenance, why) == errors.UNSOLVED.code


def test_a_game_files_defaults_are_not_called_published():
    table = so.stats(system=str(RELEASES / "0.2.0/game.py"), target="average")
    assert set(table.frame["source"]) == {"default"} and "published" not in table.render()
    (game,) = so.load(RELEASES / "0.2.0/results/game.json").provenance["systems"].values()
    assert game["stats"]["fighter"]["Hero"] == {
        "defence": [14, "user"],
        "hit_points": [24, "user"],
        "potions": [0, "default"],
    }


def respelt(text):
    return re.sub("(?<=[a-z])(?=[a-z])", UNSEEN, text)


def reword(monkeypatch):
    """Breaks up every word of every note and error, in a way that can be undone."""
    parse, init = notes._Wording.parse, InputError.__init__

    def parsed(self, wording):
        return ((respelt(words), *field) for words, *field in parse(self, wording))

    monkeypatch.setattr(notes._Wording, "parse", parsed)
    monkeypatch.setattr(
        InputError, "__init__", lambda self, text, *a, **k: init(self, respelt(text), *a, **k)
    )
    monkeypatch.setattr(exact, "UNSOLVED", errors.UNSOLVED())


@pytest.fixture
def behaviour(tmp_path, caplog):
    """All that is said of some awkward questions and sheets, with its wording restored."""
    sheets = {
        "guns.csv": "name,cartridge,velocity (m/s)\nUzi,9mm,420\nZip gun,,\n",
        "faults.csv": "name,kind,cartridge,dkon.e_factor,capacity\n"
        "A,riffle,9mm,x,\nB,handgunn,9mm,y,\nC,smg,9nm,,0.5\nD,smg,5.56 NAT,,\n",
    }
    for name, text in sheets.items():
        (tmp_path / name).write_text(text, "utf-8")
    wasp = so.Weapon(name="Wasp", calibre_mm=5.7, mass_g=2, velocity_mps=650)
    asked = {"system": ["dkon", "leadchrome"], "armour": "none", "trials": 50}

    def said():
        caplog.clear()
        weapons = {"weapon": ["9mm", wasp, "grenade"], "set": "9mm.velocity_mps=500"}
        answers = [
            so.compare(**asked, **weapons, range_m=[10, 5000], tracers=True),
            so.compare(**asked, weapon="9mm", range_m=5000),
            so.compare(**asked, weapon=["9mm", "M14"]),
            so.rank(**asked, **weapons),
        ]
        for number, answer in enumerate(answers):
            answer.save(tmp_path / "saved.json")
            yield from (each.render("markdown") for each in (answer, answer.brief()))
            yield so.load(tmp_path / "saved.json").brief().render("markdown")
            yield Words(answer, {"dkon": "Mine", "Wasp": "Bee"}).source()
            if number == 1:
                folder = tmp_path / f"report {len([*tmp_path.iterdir()])}"
                text = so.report(answer, folder).with_suffix(".md").read_text("utf-8")
                yield re.sub(r"\b[0-9a-f]{16}\b", "", text)  # the digest of its data
        so.stats(catalogue=tmp_path / "guns.csv", stats="formula")
        so.stats(catalogue=tmp_path / "guns.csv", system=str(RELEASES / "0.2.0/game.py"))
        for wrong in (
            lambda: so.stats(catalogue=tmp_path / "faults.csv"),
            lambda: so.variant("dkon", "mine", switches={"half_cover": "x"}),
        ):
            with pytest.raises(InputError) as error:
                wrong()
            yield str(error.value)
        yield from caplog.messages

    return said


def test_rewording_every_note_and_error_changes_nothing_else(behaviour, monkeypatch):
    usual = [*behaviour()]
    reword(monkeypatch)
    reworded = [*behaviour()]
    assert reworded != usual
    assert [text.replace(UNSEEN, "") for text in reworded] == usual

    # Code that knew a reason by its first word would be caught.
    def by_wording(self):
        given = (str(each.plan.not_covered) for each in self.evaluations.values())
        return {why: errors.OUT_OF_RANGE.code for why in given if why.startswith("past ")}

    monkeypatch.setattr(Evaluator, "reasons", by_wording)
    assert any(text.replace(UNSEEN, "") not in usual for text in behaviour())
