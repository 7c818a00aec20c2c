"""The explorer itself: it answers what the pickers ask, with a chart, a table and the call."""

import logging
from collections.abc import Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from html import escape
from io import BytesIO
from pathlib import Path
from threading import RLock
from typing import Any

from matplotlib.figure import Figure

from shootout.charts.saving import save
from shootout.errors import InputError
from shootout.explorer.asking import asked, lacking
from shootout.explorer.call import Call
from shootout.explorer.markup import STYLE, alert, block, text
from shootout.explorer.pickers import Pickers
from shootout.explorer.saving import SaveBar
from shootout.explorer.watching import keep_calling
from shootout.explorer.wording import WHOLE
from shootout.results.answer import Answer
from shootout.results.tables import SHORT_FORM
from shootout.results.words import Words
from shootout.spelling import EXACT, as_pickers
from shootout.studies.progress import watched_by

WORKING = "Working… The first run of each kind of question is the slowest."


class Explorer:
    """`result` is what is on show, or None after bad input. `pickers` are widgets, by option.

    `call` is the Python that makes the result and `figure`, its chart.
    """

    def __init__(self, study: str, options: Mapping[str, Any]) -> None:
        widgets = _ipywidgets()
        with _warnings():  # the first answer repeats them
            self._pickers = Pickers(widgets, study, options, self._changed)
        self.pickers: dict[str, Any] = self._pickers.by_option
        self.lists = self._pickers.lists
        self.result: Any = None
        self.figure: Figure | None = None
        self.call = ""

        self.message, self.notes, self.table, self.code = (widgets.HTML() for _ in range(4))
        self.progress = widgets.FloatProgress(max=1, layout={"display": "none"})
        self.chart = widgets.Image(layout={"max_width": "100%"}).add_class("shootout-picture")
        self.whole = widgets.Checkbox(description=WHOLE, indent=False)
        self.saving = SaveBar(widgets, self.save)
        self.widget = widgets.VBox(
            [
                widgets.HTML(STYLE, layout={"display": "none"}),
                self._pickers.panel,
                self.progress,
                self.message,
                self.notes,
                self.chart,
                self.saving.box,
                self.code.add_class("shootout-call"),
                self.table.add_class("shootout-table"),
                self.whole,
            ],
            layout={"max_width": "980px"},
        )
        self.whole.observe(lambda _: self._tabulate(), names="value")
        self._drawing, self._on_show, self._lock = False, False, RLock()
        self._changed()
        self._on_show = True
        self.widget._view_count = 0  # which has the browser count the places where it is shown
        keep_calling(self._refresh_if_shown)

    def refresh(self) -> None:
        """Answers again if a file or a game has changed. In a notebook, this happens by itself."""
        self._pickers.list_sheets()
        if self._pickers.state() != self._answered:
            self._changed()

    def _refresh_if_shown(self) -> None:
        """Each run of the cell leaves an explorer behind, and those must cost nothing."""
        if self.widget._view_count:
            self.refresh()

    def save(self, path: str | Path, overwrite: bool = False) -> None:
        """The chart on show, as .png, .svg or .pdf."""
        if self.figure is None:
            raise InputError("There is no chart to save. Mend what the explorer's message says.")
        save(self.figure, path, overwrite)

    def _changed(self) -> None:
        with self._lock:  # JupyterLab can send a pick to another thread than `refresh` runs on
            if not self._drawing:  # offering another study's charts is itself a change
                self._answer_or_explain()

    def _answer_or_explain(self) -> None:
        self._drawing, self._answered = True, self._pickers.state()
        try:
            with as_pickers():
                self._answer()
        except InputError as error:
            self._clear()
            self.message.value = alert(str(error))
        except KeyboardInterrupt:
            self._clear()
            self.message.value = alert("Stopped. Change a pick to ask again.")
            raise
        except Exception as error:  # JupyterLab hides what a widget's callback raises
            self._clear()
            self.message.value = alert(f"Stopped by {error!r}.")
            raise
        finally:
            self._drawing = False
            self.progress.layout.display, self.chart.layout.visibility = "none", None

    def _answer(self) -> None:
        self._pickers.follow_study()
        self.message.value, self.chart.layout.visibility = text([WORKING]), "hidden"
        self.progress.value, self.progress.layout.display = 0, None
        self.saving.reset()
        with _warnings() as warnings:
            stated = self._pickers.stated()
            call, idle, notes = asked(
                self.pickers["study"].value, self.pickers["chart"].value, stated
            )
            self._pickers.grey_out(idle)
            # Until the explorer is on show, the cell's own bar is the one that can be seen.
            with watched_by(self._advance) if self._on_show else nullcontext():
                self.result = call.run()
            self._tabulate()
            self._draw(call, self.result)
        if Words(self.result).unsolved:
            notes.append(f"Untick “{EXACT}” to roll dice for what is too big to solve.")
        self.notes.value = text(dict.fromkeys([*notes, *self._pickers.notes, *warnings]))
        self.call = call.python(with_chart=self.figure is not None)
        self.code.value = block(f"<b>The same in Python</b><pre>{escape(self.call)}</pre>")

    def _advance(self, share: float, left: str) -> None:
        if abs(share - self.progress.value) >= 0.01:  # each change is a message to the browser
            self.progress.value = share
            self.message.value = text([f"Working… {left}"])

    def _draw(self, call: Call, result: Answer) -> None:
        """The table stands even if the chart cannot be drawn."""
        try:
            self._show(result.plot(chart=call.chart))
            self.message.value = ""
        except InputError as error:
            self._show(None)
            why = lacking(call) or error
            self.message.value = alert(f"No chart, but the table is below. {why}")

    def _show(self, figure: Figure | None) -> None:
        png = BytesIO()
        if figure is not None:
            figure.savefig(png, format="png")
            self.chart.layout.width = f"{100 * figure.get_figwidth():.0f}px"
        self.figure, self.chart.value = figure, png.getvalue()
        self.chart.layout.display = self.saving.box.layout.display = None if figure else "none"

    def _tabulate(self) -> None:
        self.whole.layout.display = "none" if self.result is None else None
        if self.result is None:
            self.table.value = ""
            return
        table = self.result.table() if self.whole.value else self.result.brief()
        cuts = SHORT_FORM.among(table.notes)
        notes = [note for note in table.notes if note not in cuts]
        notes += [SHORT_FORM(cut=each.args["cut"], how=f"tick “{WHOLE}”") for each in cuts]
        html = replace(table, notes=notes).html()
        self.table.value = f'<div class="jp-RenderedHTMLCommon">{html}</div>'

    def _clear(self) -> None:
        self.result, self.call, self.code.value, self.notes.value = None, "", "", ""
        self._show(None)
        self._tabulate()

    def __repr__(self) -> str:
        return "Shootout's explorer. Run this cell in JupyterLab to use it."

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        # Written out, since a widget of ipywidgets 7 has no such method to call.
        view = {"version_major": 2, "version_minor": 0, "model_id": self.widget.model_id}
        return {"application/vnd.jupyter.widget-view+json": view, "text/plain": repr(self)}


def _ipywidgets() -> Any:
    try:
        import ipywidgets
    except ImportError:
        raise InputError(
            'The explorer needs ipywidgets. In Shootout\'s folder, run: pip install ".[lab]"\n'
            "Or, from anywhere: pip install ipywidgets"
        ) from None
    return ipywidgets


@contextmanager
def _warnings() -> Iterator[list[str]]:
    """Keeps them to be shown, since JupyterLab hides what a widget's callback prints."""
    heard: list[str] = []

    def keep(record: logging.LogRecord) -> bool:
        if record.module == "compiling":  # news of the wait, which is stale once there is an answer
            return True
        heard.append(record.getMessage())
        return False

    logger = logging.getLogger("shootout")
    logger.addFilter(keep)
    try:
        yield heard
    finally:
        logger.removeFilter(keep)
