"""A report of a designer's game holds all that a stranger needs to check it."""

import json
import re
import shlex
import shutil
import subprocess
import sys
from pathlib import Path

import pytest

import shootout as so

pytestmark = pytest.mark.usefixtures("undrawn")
GAMES = Path(__file__).parents[2] / "examples" / "games"
TUNNELS = (GAMES / "tunnels.py").read_text("utf-8")
EASIER = TUNNELS.replace("defence: int = 12", "defence: int = 10")


def game(path, text=TUNNELS):
    Path(path).parent.mkdir(exist_ok=True)
    Path(path).write_text(text, "utf-8")
    return path


def hits(system):
    return so.compare(system=system, armour="none", exact=True)


def checks(folder):
    text = Path(folder, "report.md").read_text("utf-8")
    return sorted(set(re.findall(r"(?m)^    shootout (reproduce .*)", text)))


def edited(path, **origin):
    saved = json.loads(Path(path).read_text("utf-8"))
    saved["provenance"]["systems"]["tunnels"]["origin"] |= origin
    Path(path).write_text(json.dumps(saved), "utf-8")


@pytest.mark.long
def test_the_folder_alone_re_runs_in_a_fresh_process(shootout):
    game("author/my tunnels.py")
    shutil.copy(GAMES / "gear.csv", "author")
    asked = "--system 'author/my tunnels.py' --catalogue author/gear.csv --weapon Dirk --trials 200"
    assert shootout(f"compare {asked} --armour Mail --out author/hits.json").code == 0
    assert shootout("report author/hits.json --out author/page").code == 0
    shutil.copytree("author/page", "reader")
    shutil.rmtree("author")
    (check,) = checks("reader")
    command = [sys.executable, "-m", "shootout", *shlex.split(check)]
    ran = subprocess.run(command, cwd="reader", capture_output=True, text=True, check=False)
    assert (ran.returncode, ran.stdout[:11]) == (0, "Reproduced:"), ran.stderr


def test_the_game_is_linked_and_called_code_and_runs_only_when_named(shootout, caplog):
    hits(game("tunnels.py", TUNNELS + "open('ran', 'w').close()\n")).save("hits.json")
    Path("ran").unlink()
    Path("tunnels.py").write_text("# Rewritten since", "utf-8")
    so.report("hits.json", "out")
    assert "includes your game's code" in caplog.text
    assert Path("out/tunnels.py").read_text("utf-8").startswith(TUNNELS)
    for name, link in {"report.html": 'href="tunnels.py"', "report.md": "](tunnels.py)"}.items():
        page = Path("out", name).read_text("utf-8")
        assert link in page and "It is Python code" in page
    ran = shootout("reproduce out")
    assert ran.code == 2 and f"add --system {Path('out/tunnels.py')}" in " ".join(ran.err.split())
    assert not Path("ran").exists()


def test_two_versions_of_a_game_are_both_published(shootout, monkeypatch):
    old, new = hits(game("old/tunnels.py")), hits(game("new/tunnels.py", EASIER))
    so.report(["# Before and after", {"table": old}, {"table": new}], "out")
    assert {path.read_text("utf-8") for path in Path("out").glob("*.py")} == {TUNNELS, EASIER}
    monkeypatch.chdir("out")
    assert [shootout(check).code for check in checks(".")] == [0, 0]


def test_the_authors_working_copy_is_never_replaced(shootout):
    result = hits(game("tunnels.py"))
    game("tunnels.py", EASIER)
    so.report(["# Tunnels", {"table": result}], ".")
    assert Path("tunnels.py").read_text("utf-8") == EASIER
    assert [shootout(check).code for check in checks(".")] == [0]


def test_a_result_that_does_not_hold_its_game_takes_it_from_the_folder(shootout, caplog):
    hits(game("tunnels.py")).save("hits.json")
    edited("hits.json", source=None)
    Path("post.md").write_text("# Old\n\n```shootout\ntable: hits.json\n```\n", "utf-8")
    so.report("post.md", "out")
    assert "too old to hold its game" in caplog.text
    assert "Ask this page's author for it" in Path("out/report.md").read_text("utf-8")
    game("out/tunnels.py")
    assert shootout("report post.md --out out").code == 0
    assert "](tunnels.py)" in Path("out/report.md").read_text("utf-8")


def test_a_result_chooses_neither_the_games_text_nor_its_place(shootout):
    hits(game("author/tunnels.py")).save("hits.json")
    edited("hits.json", file="../elsewhere.py")
    so.report(["# Title", {"table": "hits.json"}], "out")
    assert [*Path().rglob("elsewhere.py")] == [Path("out/elsewhere.py")]
    edited("hits.json", source=EASIER)
    with pytest.raises(so.InputError, match="in this result was altered"):
        so.report(["# Title", {"table": "hits.json"}], "other")


@pytest.mark.parametrize("is_post", [False, True])
def test_every_page_says_how_to_get_shootout(tmp_path, is_post):
    result = so.compare(system="dkon", armour="none", exact=True)
    page = so.report(["# Title", {"table": result}] if is_post else result, tmp_path)
    for each in (page, page.with_suffix(".md")):
        assert "pip install" in each.read_text("utf-8")
