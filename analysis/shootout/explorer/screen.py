"""The explorer itself: it answers what the pickers ask, with a chart, a table and the call."""

import logging
from collections.abc import Iterable, Iterator, Mapping
from contextlib import contextmanager, nullcontext
from dataclasses import replace
from html import escape
from io import BytesIO
from pathlib import Path
from typing import Any

from matplotlib.figure import Figure

from shootout.charts.saving import save
from shootout.errors import InputError
from shootout.explorer.asking import asked, lacking
from shootout.explorer.call import Call
from shootout.explorer.pickers import Pickers
from shootout.explorer.wording import WHOLE, as_on_screen
from shootout.results.result import Result
from shootout.results.tables import the_rest
from shootout.studies.progress import watched_by
from shootout.studies.registry import StudySpec

WORKING = "Working… The first run of each kind of question can take a minute."
STYLE = """<style>
.shootout-text { line-height: 1.45; overflow-wrap: anywhere }
.shootout-text[role=alert] { border-left: 4px solid #D55E00; padding: 6px 10px; margin: 6px 0;
  background: #D55E0018; white-space: pre-wrap }
.shootout-text pre { margin: 0; padding: 8px 10px; background: #8881; line-height: 1.35;
  white-space: pre-wrap; user-select: all }
.shootout-call { margin: 12px 2px }
.shootout-table .widget-html-content { min-width: 0 }
.shootout-table .jp-RenderedHTMLCommon table { display: block; overflow-x: auto; margin-left: 0 }
.shootout-table .jp-RenderedHTMLCommon td { white-space: nowrap }
.shootout-table .jp-RenderedHTMLCommon :is(td, th) { text-align: left; padding: 3px 6px;
  font-size: 12px }
</style>"""


class Explorer:
    """`result` is what is on show, or None after bad input. `pickers` are widgets, by option.

    `call` is the Python that makes the result and `figure`, its chart.
    """

    def __init__(self, kind: StudySpec, options: Mapping[str, Any]) -> None:
        widgets = _ipywidgets()
        with _warnings():  # the first answer repeats them
            self._pickers = Pickers(widgets, kind, options, self._changed)
        self.pickers: dict[str, Any] = self._pickers.by_option
        self.lists = self._pickers.lists
        self.result: Result | None = None
        self.figure: Figure | None = None
        self.call = ""

        self.message, self.notes, self.table, self.code, self.saved = (
            widgets.HTML() for _ in range(5)
        )
        self.progress = widgets.FloatProgress(max=1, layout={"display": "none"})
        self.chart = widgets.Image(layout={"max_width": "100%"}).add_class("shootout-picture")
        self.whole = widgets.Checkbox(description=WHOLE, indent=False)
        self.file = widgets.Text(value="chart.png", layout={"width": "220px"})
        self.saver = widgets.Button(description="Save this chart")
        self._saving = widgets.Box(
            [self.file, self.saver, self.saved], layout={"flex_flow": "row wrap"}
        )
        self.widget = widgets.VBox(
            [
                widgets.HTML(STYLE, layout={"display": "none"}),
                self._pickers.panel,
                self.progress,
                self.message,
                self.notes,
                self.chart,
                self._saving,
                self.code.add_class("shootout-call"),
                self.table.add_class("shootout-table"),
                self.whole,
            ],
            layout={"max_width": "980px"},
        )
        self.whole.observe(lambda _: self._tabulate(), names="value")
        self.saver.on_click(self._save_clicked)
        self._drawing, self._on_show, self._to_replace = False, False, ""
        self._changed()
        self._on_show = True

    def save(self, path: str | Path) -> None:
        """The chart on show, as .png, .svg or .pdf."""
        if self.figure is None:
            raise InputError("There is no chart to save. Mend what the explorer's message says.")
        save(self.figure, path)

    def _changed(self) -> None:
        if self._drawing:  # offering another study's charts is itself a change
            return
        self._drawing = True
        try:
            self._answer()
        except InputError as error:
            self._clear()
            self.message.value = _alert(as_on_screen(error, self.pickers["chart"].value))
        except BaseException as error:  # JupyterLab hides what a widget's callback raises
            self._clear()
            self.message.value = _alert(f"Stopped by {error!r}.")
            raise
        finally:
            self._drawing = False
            self.progress.layout.display, self.chart.layout.visibility = "none", None

    def _answer(self) -> None:
        self._pickers.follow_study()
        self.message.value, self.chart.layout.visibility = _text([WORKING]), "hidden"
        self.progress.value, self.progress.layout.display = 0, None
        self.saved.value = self._to_replace = ""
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
        self.notes.value = _text(dict.fromkeys([*notes, self._pickers.note, *warnings]))
        self.call = call.python(with_chart=self.figure is not None)
        self.code.value = _block(f"<b>The same in Python</b><pre>{escape(self.call)}</pre>")

    def _advance(self, share: float, left: str) -> None:
        if abs(share - self.progress.value) >= 0.01:  # each change is a message to the browser
            self.progress.value = share
            self.message.value = _text([f"Working… {left}"])

    def _draw(self, call: Call, result: Result) -> None:
        """The table stands even if the chart cannot be drawn."""
        try:
            self._show(result.plot(chart=call.chart))
            self.message.value = ""
        except InputError as error:
            self._show(None)
            why = lacking(call) or as_on_screen(error, call.chart)
            self.message.value = _alert(f"No chart, but the table is below. {why}")

    def _show(self, figure: Figure | None) -> None:
        png = BytesIO()
        if figure is not None:
            figure.savefig(png, format="png")
            self.chart.layout.width = f"{100 * figure.get_figwidth():.0f}px"
        self.figure, self.chart.value = figure, png.getvalue()
        self.chart.layout.display = self._saving.layout.display = None if figure else "none"

    def _tabulate(self) -> None:
        self.whole.layout.display = "none" if self.result is None else None
        if self.result is None:
            self.table.value = ""
            return
        table = self.result.table() if self.whole.value else self.result.brief()
        notes = [note.replace(the_rest(), f"Tick “{WHOLE}” for the rest.") for note in table.notes]
        html = replace(table, notes=notes).html()
        self.table.value = f'<div class="jp-RenderedHTMLCommon">{html}</div>'

    def _clear(self) -> None:
        self.result, self.call, self.code.value, self.notes.value = None, "", "", ""
        self._show(None)
        self._tabulate()

    def _save_clicked(self, _: object) -> None:
        name, agreed, self._to_replace = self.file.value.strip(), self._to_replace, ""
        try:
            if Path(name).is_file() and name != agreed:
                self._to_replace = name
                raise InputError(f"{name} exists. Press again to replace it, or change the name.")
            self.save(name)
            self.saved.value = _text([f"Saved as {name}."])
        except (InputError, OSError) as error:
            self.saved.value = _alert(str(error))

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


def _text(lines: Iterable[str]) -> str:
    html = "<br>".join(escape(line) for line in lines if line)
    return _block(html) if html else ""


def _alert(words: str) -> str:
    return _block(escape(words), role="alert")


def _block(html: str, role: str = "note") -> str:
    # The last two classes keep Jupyter from reading a pair of dollar signs as mathematics.
    return f'<div role="{role}" class="shootout-text tex2jax_ignore mathjax_ignore">{html}</div>'
