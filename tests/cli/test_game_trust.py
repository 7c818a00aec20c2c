"""A game file is code: it runs when the user names it, and never because another file does."""

import json
import shutil
from hashlib import sha256
from pathlib import Path

import pytest

TUNNELS = Path(__file__).parents[2] / "examples" / "games" / "tunnels.py"
RAN = Path("ran")
SWEEP = 'exact = true\n[axes]\nsystem = "game.py"\n'


@pytest.fixture(autouse=True)
def saved(shootout):
    """Then the game is edited, so that running it again would leave a mark."""
    shutil.copy(TUNNELS, "game.py")
    Path("sweep.toml").write_text(SWEEP)
    for line in (
        "compare --exact --out result.json",
        "diff --set 'default weapon.game.bonus=3' --exact --out finding.json",
        "sweep run sweep.toml --out store",
    ):
        assert (ran := shootout(f"{line} --system game.py")).code == 0, ran.err
    Path("game.py").write_text(TUNNELS.read_text() + f"open({RAN.name!r}, 'w').close()\n")


def test_naming_it_runs_it_and_an_edit_is_told(shootout):
    made = json.loads(Path("result.json").read_text())["provenance"]["systems"]["game"]
    assert made["origin"]["digest"] == sha256(TUNNELS.read_text().encode()).hexdigest()
    ran = shootout("reproduce result.json --system game.py")
    assert RAN.exists() and ran.code == 0 and "not word for word" in ran.out


def test_what_names_it_asks_for_it(shootout):
    Path("rules.toml").write_text('parent = "game.py"\n')
    for line in (
        "reproduce result.json",
        "reproduce finding.json",
        "reproduce store",
        "sweep run sweep.toml --out store",
        "sweep run sweep.toml --out other --dry-run",
        "compare --system rules.toml",
    ):
        ran = shootout(line)
        assert ran.code == 2 and "add --system game.py" in ran.err, line
    assert not RAN.exists()


def test_its_results_are_read_without_it(shootout):
    for line in ("report result.json --out page", "sweep export store --out rows.csv"):
        assert shootout(line).code == 0
    assert "--system game.py" in Path("page/report.md").read_text("utf-8")
    assert not RAN.exists()


def test_a_doctored_result_cannot_name_it(shootout):
    assert (
        shootout("diff --weapon 9mm --weapon AK-47 --system dkon --exact --out ours.json").code == 0
    )
    saved = json.loads(Path("ours.json").read_text())
    for study, question in [
        ("diff", {"system": "game.py"}),
        ("patch_notes", {"before": "game.py", "after": "game.py"}),
    ]:
        saved["provenance"] |= {"study": study, "question": question}
        Path("doctored.json").write_text(json.dumps(saved))
        assert shootout("reproduce doctored.json").code != 0
    assert not RAN.exists()


def test_a_pasted_and_renamed_copy_is_known_by_its_digest(shootout):
    pasted = TUNNELS.read_text().replace("    ", "\N{NO-BREAK SPACE}" * 4)
    Path("download (1).py").write_text(pasted, "utf-8-sig", newline="\r\n")
    assert shootout("reproduce result.json --system 'download (1).py'").code == 0
