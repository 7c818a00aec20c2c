"""A page whose data has been replaced is not called reproduced."""

from pathlib import Path

import pytest

import shootout as so

pytestmark = pytest.mark.usefixtures("undrawn")
STALE = "report.html no longer matches its data"


def save(weapon, path):
    Path(path).unlink(missing_ok=True)
    so.compare(system="dkon", weapon=weapon, armour="none", exact=True).save(path)


@pytest.fixture
def post(shootout):
    save("9mm", "hits.json")
    Path("post.md").write_text("# Hits\n\n```shootout\ntable: hits.json\n```\n", "utf-8")
    so.report("post.md", ".")


@pytest.mark.parametrize("place", [".", "post.md", "report.md"])
def test_a_result_saved_over_a_posts(post, shootout, place):
    assert shootout(f"reproduce {place}").code == 0
    save("AK-47", "hits.json")
    ran = shootout(f"reproduce {place}")
    assert ran.code == 1 and STALE in ran.out
    so.report("post.md", ".")
    assert so.reproduce(place)


def test_a_result_saved_over_a_reports(shootout):
    save("9mm", "hits.json")
    so.report("hits.json", "out")
    save("AK-47", "out/result.json")
    assert STALE in so.reproduce("out").differences[0]
    alone = so.reproduce("out/result.json")
    assert alone and STALE in alone.notes[0]


def test_line_ends_that_git_changed_are_no_difference(post):
    Path("hits.json").write_bytes(Path("hits.json").read_bytes().replace(b"\n", b"\r\n"))
    assert so.reproduce(".")
