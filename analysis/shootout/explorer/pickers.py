"""The widgets that ask, and the options that they stand for."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from shootout.errors import InputError
from shootout.explorer import wording
from shootout.explorer.asking import study_under, usable_in
from shootout.explorer.lists import FULL, PickList
from shootout.explorer.stock import Stock
from shootout.options import GENERAL, OPTIONS, SCENE
from shootout.spelling import EXACT
from shootout.studies.arguments import several
from shootout.studies.games import all_games
from shootout.studies.question import Question, ask, read_one

SHEETS = ".csv", ".xlsx", ".ods"
GRID = {"grid_template_columns": "repeat(auto-fill, minmax(220px, 1fr))", "grid_gap": "2px 14px"}


class Pickers:
    """`by_option` are the widgets. `notes` tell of picks that the last question changed."""

    def __init__(
        self, widgets: Any, study: str, options: Mapping[str, Any], changed: Callable[[], None]
    ) -> None:
        kind = study_under(study)
        shared = {name: v for name, v in options.items() if name in GENERAL or name not in OPTIONS}
        question = ask({**shared, "exact": None}, warn=False, **kind.defaults)
        self.lists = {name: PickList(widgets, name, changed) for name in wording.HEADINGS}
        self._stock, self.notes = Stock(self.lists, kind, options, question), list[str]()

        single = _single(widgets, study, options, question)
        for picker in single.values():
            picker.observe(lambda _: changed(), names="value")
        self.by_option = single | {name: each.select for name, each in self.lists.items()}
        self.list_sheets()

        def headed(name: str, heading: str, *under: Any) -> Any:
            box = widgets.VBox([widgets.HTML(f"<b>{heading}</b>"), single[name], *under])
            return box.add_class(f"shootout-{name}")

        self._boxes = {name: each.box for name, each in self.lists.items()}
        self._boxes["sides"] = headed("sides", "Shooters against targets")
        self._boxes["play"] = headed("play", "Play")
        rows = [
            [headed("study", "Question"), headed("chart", "Chart"), headed("sheet", "Your sheet")],
            [self._boxes[n] for n in ("weapon", "shooter_armour", "target_weapon", "armour")],
            [self._boxes[n] for n in ("shooter", "target", "system")],
            [
                headed("range_m", "Range in metres"),
                headed("stance", "Aim"),
                self._boxes["play"],
                self._boxes["sides"],
                widgets.VBox(
                    [single["given_hit"], single["exact"]], layout={"align_self": "center"}
                ),
            ],
        ]
        hint = widgets.HTML("<small>Ctrl-click or Cmd-click to pick several in a list.</small>")
        self.panel = widgets.VBox([*(widgets.GridBox(row, layout=GRID) for row in rows), hint])

    def follow_study(self) -> None:
        """Offers the study's charts, and shows the pickers that it has."""
        study, chart = self.by_option["study"].value, self.by_option["chart"]
        if tuple(chart.options) != wording.charts(study):
            with chart.hold_sync():
                chart.options = wording.charts(study)
                names = [name for _, name in chart.options]
                many = "duel_matrix" in names and len(self.by_option["weapon"].value) > 2
                chart.value = "duel_matrix" if many else next(iter(names), None)
        for name, box in self._boxes.items():
            box.layout.display = None if name in usable_in(study) else "none"

    def grey_out(self, idle: Collection[str]) -> None:
        for name in ("given_hit", "stance", "exact"):
            self.by_option[name].disabled = name in idle
        for name in ("given_hit", "exact"):  # a tick that is greyed out still reads as in force
            self.by_option[name].layout.display = "none" if name in idle else None

    def state(self) -> object:
        """It changes when a file or a game that the picks rest on does."""
        return self._stock.state(self.by_option["sheet"].value.strip())

    def list_sheets(self) -> None:
        sheets = (path.name for path in Path().glob("*") if path.suffix.lower() in SHEETS)
        self.by_option["sheet"].options = sorted(sheets)

    def stated(self) -> dict[str, Any]:
        """What is picked, over what `explore` was given. It brings the lists up to date first."""
        self.notes = self._stock.refresh(sheet := self.by_option["sheet"].value.strip())
        used = usable_in(self.by_option["study"].value)
        picked = {name: each.given() for name, each in self.lists.items() if name in used}
        typed = {n: self.by_option[n].value for n in ("range_m", "given_hit", "exact")}
        typed |= {name: self.by_option[name].value or None for name in ("stance", "play")}
        sides = [each.strip() for each in self.by_option["sides"].value.split(",") if each.strip()]
        return {**self._stock.options(sheet), **picked, **typed, "sides": sides or None}


def _single(
    widgets: Any, study: str, options: Mapping[str, Any], question: Question
) -> dict[str, Any]:
    """The pickers that hold one value."""
    scene, typed = question.axes, {"continuous_update": False, "layout": FULL}
    rolls = "range_m" in scene or any(SCENE[n].of_the_roll for n in SCENE if options.get(n))
    rolls = rolls or all_games(question.systems)  # whose attack roll is no house rule of ours
    per_hit = _one(scene, "given_hit", study_under(study).is_one_attack and not rolls)
    ranges = ", ".join(f"{each:.15g}" for each in scene.get("range_m", [10]))
    sides = ", ".join(map(str, several(options.get("sides", "1v1"), "sides")))
    tick = {"indent": False, "layout": FULL}
    return {
        "study": widgets.Dropdown(options=wording.studies(), value=study, layout=FULL),
        "chart": widgets.Dropdown(options=wording.charts(study), layout=FULL),
        "sheet": widgets.Combobox(placeholder="gear.xlsx, then Enter", **typed),
        "range_m": widgets.Text(value=ranges, placeholder="10, or 5, 20, 80", **typed),
        "stance": _one_of(widgets, "stance", wording.STANCES, options),
        "play": _one_of(widgets, "play", wording.PLAYS, options),
        "sides": widgets.Text(value=sides, placeholder="1v1, 3v5", **typed),
        "given_hit": widgets.Checkbox(description=wording.PER_HIT, value=per_hit, **tick),
        "exact": widgets.Checkbox(description=EXACT, value=bool(options.get("exact")), **tick),
    }


def _one_of(widgets: Any, name: str, labels: Mapping[str, str], options: Mapping[str, Any]) -> Any:
    given = {name: several(options[name], name)} if name in options else {}
    value = read_one(OPTIONS[name], _one(given, name, None)) if given else ""
    pairs = [(label, word) for word, label in labels.items()]
    return widgets.Dropdown(options=pairs, value=value, layout=FULL)


def _one(scene: Mapping[str, list[Any]], name: str, default: Any) -> Any:
    first, *others = scene.get(name, [default])
    if others:
        raise InputError(f"The explorer shows one {name} at a time. Give only one.")
    return first
