"""Pickers, a chart and a table, for trying questions in JupyterLab."""

from collections.abc import Mapping
from html import escape
from io import BytesIO
from typing import Any

from shootout.catalogue.fields import REGIONS
from shootout.charts.style import WIDTH_IN
from shootout.charts.usual import CHARTS
from shootout.errors import InputError
from shootout.options import OPTIONS, SCENE, options_of
from shootout.results.result import Result
from shootout.results.tables import key_text
from shootout.studies.answer import run_study
from shootout.studies.question import ask
from shootout.studies.registry import StudySpec, study_named, study_names
from shootout.studies.selection import outfit_name
from shootout.studies.signatures import takes_options

MOST_CELLS = 400
TRIALS = 10_000


@takes_options
def explore(study: str = "compare", **options: Any) -> "Explorer":
    """Pickers with a live chart and table. `options` are the study's, and set where they start.

    It runs 10,000 trials a cell unless `trials` is given. `exact` does not apply to duels.

    Example:
        >>> explore(weapon="kind:rifle")
    """
    return Explorer(study_named(study), options)


class Explorer:
    """`result` is what is on show, or None after bad input. `pickers` are widgets, by option."""

    def __init__(self, kind: StudySpec, options: Mapping[str, Any]) -> None:
        widgets = _ipywidgets()
        shared = {name: v for name, v in options.items() if not OPTIONS[name].studies}
        self._own = {name: v for name, v in options.items() if name not in shared}
        question = ask({**shared, "exact": None}, **kind.defaults)
        catalogue, scene = question.catalogue, question.axes

        # What each list offers, by name. The entries asked for come first, to be in view.
        starts: dict[str, dict[str, Any]] = {
            "weapon": {weapon.name: weapon for weapon in scene["weapon"]},
            "armour": {
                outfit_name(layers): layers[0] if len(layers) == 1 else outfit_name(layers)
                for layers in scene["armour"]
            },
            "target": {fighter.name: fighter for fighter in scene["target"]},
            "system": {system.name: system for system in question.systems},
        }
        others: dict[str, Any] = {
            "weapon": catalogue.weapons,
            "armour": catalogue.armours,
            "target": catalogue.fighters,
            "system": ask({}).systems,
        }
        self._choices = {
            name: start | {each.name: each for each in others[name] if each.name not in start}
            for name, start in starts.items()
        }
        # The systems now hold the rules, and the catalogue the settings.
        absorbed = "armor", "rule", "set"
        self._fixed = {name: v for name, v in shared.items() if name not in absorbed}
        self._fixed |= {"catalogue": catalogue, "progress": False}

        rolls = any(options.get(name) for name in ("hit_chance", "burst", "double_fire"))
        per_hit = kind.name == "compare" and not rolls and "range_m" not in scene
        self.pickers: dict[str, Any] = {
            "study": widgets.Dropdown(description="Study", options=study_names(), value=kind.name),
            "chart": widgets.Dropdown(description="Chart", options=_charts(kind.name)),
            "range_m": widgets.Text(
                description="Range, m",
                value=", ".join(map(key_text, scene.get("range_m", [10]))),
                placeholder="10, or 5, 20, 80",
                continuous_update=False,
            ),
            "stance": widgets.Dropdown(
                description="Stance",
                options=SCENE["stance"].spec.words,
                value=_one(scene, "stance", "snap"),
            ),
            "given_hit": widgets.Checkbox(
                description="Per hit (no attack roll)", value=_one(scene, "given_hit", per_hit)
            ),
        }
        for name, start in starts.items():
            self.pickers[name] = widgets.SelectMultiple(
                description=f"{name.title()}s",
                options=list(self._choices[name]),
                value=list(start),
                rows=6 if name in ("weapon", "armour") else 3,
                tooltip="Ctrl-click or Cmd-click to pick several",
            )

        self.result: Result | None = None
        self.message, self.table = widgets.HTML(), widgets.HTML()
        self.chart = widgets.Image(layout={"width": f"{100 * WIDTH_IN}px", "max_width": "100%"})
        columns = (
            ("study", "chart", "range_m", "stance", "given_hit"),
            ("weapon", "target"),
            ("armour", "system"),
        )
        panel = widgets.Box(
            [widgets.VBox([self.pickers[name] for name in column]) for column in columns],
            layout={"flex_flow": "row wrap"},
        )
        self.widget = widgets.VBox([panel, self.message, self.chart, self.table])
        for picker in self.pickers.values():
            picker.observe(self._changed, names="value")
        self._drawing = False
        self._changed()

    def _changed(self, change: Any = None) -> None:
        if self._drawing:  # offering another study's charts is itself a change
            return
        self._drawing = True
        try:
            self._draw()
        except InputError as error:
            self._say(str(error))
        except BaseException as error:  # JupyterLab hides what a widget's callback raises
            self._say(f"Stopped by {error!r}.")
            raise
        finally:
            self._drawing = False

    def _draw(self) -> None:
        kind, chart = study_named(self.pickers["study"].value), self.pickers["chart"]
        if chart.options != _charts(kind.name):
            chart.options = _charts(kind.name)
            chart.index = 0
        self.result, self.table.value, self.chart.value = None, "", b""
        self.chart.layout.visibility = "hidden"
        self.message.value = "Working… The first run of a study also compiles its rules."

        self.result = run_study(kind.name, self._options(kind))
        self.table.value = f'<div class="jp-RenderedHTMLCommon">{self.result._repr_html_()}</div>'
        png = BytesIO()
        self.result.plot(chart=chart.value).savefig(png, format="png", dpi=150)
        self.chart.value, self.chart.layout.visibility, self.message.value = (
            png.getvalue(),
            None,
            "",
        )

    def _options(self, kind: StudySpec) -> dict[str, Any]:
        picked = {name: self.pickers[name].value for name in ("stance", "given_hit")}
        picked["range_m"] = self.pickers["range_m"].value.replace(",", " ").split()
        cells = len(picked["range_m"])
        if not cells:
            raise InputError("Give a range in metres, or several: 5, 20, 80.")
        for name, choices in self._choices.items():
            picked[name] = [choices[each] for each in self.pickers[name].value]
            if not picked[name]:
                raise InputError(f"Pick at least one {name}.")
            cells *= len(picked[name])
        if cells > MOST_CELLS:
            raise InputError(
                f"{cells:,} cells is past the explorer's limit of {MOST_CELLS}. "
                f"Pick fewer, or call shootout.{kind.name}."
            )
        if self.pickers["chart"].value == "body_map":
            picked["location"] = REGIONS
        exact = kind.name != "duel" and self._fixed.get("exact", False)
        own = {name: value for name, value in self._own.items() if name in options_of(kind.name)}
        return {"trials": TRIALS, **self._fixed, "exact": exact, **own, **picked}

    def _say(self, words: str) -> None:
        self.message.value = f'<b role="alert" style="color: #D55E00">{escape(words)}</b>'

    def __repr__(self) -> str:
        return "Shootout's explorer. Run this cell in JupyterLab to use it."

    def _repr_mimebundle_(self, **options: Any) -> dict[str, Any]:
        return {**self.widget._repr_mimebundle_(**options), "text/plain": repr(self)}


def _ipywidgets() -> Any:
    try:
        import ipywidgets
    except ImportError:
        raise InputError(
            'The explorer needs ipywidgets. In Shootout\'s folder, run: pip install ".[lab]"\n'
            "Or, from anywhere: pip install ipywidgets"
        ) from None
    return ipywidgets


def _charts(study: str) -> tuple[str, ...]:
    return tuple(name.partition(".")[2] for name in CHARTS[study])


def _one(scene: Mapping[str, list[Any]], name: str, default: Any) -> Any:
    first, *others = scene.get(name, [default])
    if others:
        raise InputError(f"The explorer shows one {name} at a time. Give only one.")
    return first
