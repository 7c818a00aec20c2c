"""One table model gives the short form, and every format."""

import pandas as pd
import pytest

from shootout.notes import Level, NoteKind
from shootout.results.tables import SHORT_FORM, Table

WINS = NoteKind("wins", Level.DECISIVE, "{name} wins.")
NAME = "[red]<b>Zip</b> :gun: | *x*"


def table(rows=2, notes=(), **more):
    names = [NAME, *(f"Gun {row}" for row in range(1, rows))]
    shown = pd.DataFrame({"weapon": names, "hits": "never", "drops": "5 ±2"})
    shown.loc[0, "hits"] = "12.5%"
    return Table("Guns", shown, shown, notes, **more)


def test_the_short_form_has_three_notes_that_decide_and_the_full_form_has_all():
    quirk = WINS(name="A neck wound").at(Level.CAVEAT)
    notes = [quirk, *(WINS(name=name) for name in "ABCD")]
    *kept, last = table(notes=notes).brief().notes
    assert kept == notes[1:4] and last.code == SHORT_FORM.code
    assert all(note in table(notes=notes).render() for note in notes)
    assert table(notes=kept).brief().notes == kept


def test_the_short_form_counts_the_rows_that_it_leaves_out():
    short = table(rows=1000).brief()
    assert len(short.shown) == 24 and "24 of 1,000 rows" in short.notes[0]


def test_labels_may_swap_two_names():
    labelled = table(notes=[WINS(name="A"), WINS(name="B")], labels={"A": "B", "B": "A"})
    assert labelled.notes == labelled.brief().notes == ["B wins.", "A wins."]


@pytest.mark.parametrize(
    ("form", "name"),
    [("table", NAME), ("markdown", r"\[red\]&lt;b&gt;Zip&lt;/b&gt; :gun: \| \*x\*")],
)
def test_a_name_stays_text(form, name):
    assert table(notes=[WINS(name=NAME)]).render(form).count(name) == 2


def test_a_page_has_the_main_figure_first_and_no_markup_of_the_users():
    html = table(notes=[WINS(name=NAME)], main=["kills", "drops"]).html()
    assert '<th>weapon</th><th class="figure main">drops</th><th class="figure">hits</th>' in html
    assert "<b>" not in html and html.count("&lt;b&gt;Zip") == 2
