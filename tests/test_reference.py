import shootout as so
from build_reference import ELSEWHERE, PAGE, SHARED, page


def test_the_page_is_up_to_date():
    assert PAGE.read_text("utf-8") == page(), "Run python docs/build_reference.py"


def test_every_public_name_has_a_section():
    names = {*so.__all__, *(f"sweep.{name}" for name in so.sweep.__all__)} - ELSEWHERE
    names |= {f"game.{name}" for name in so.game.__all__ if not name.isupper()}  # not numbers
    assert {line[4:] for line in page().splitlines() if line.startswith("### ")} == names


def test_a_shared_option_is_described_once():
    assert page().count(SHARED["range_m"]) == 1
