"""The widgets that ask, and the options that they stand for."""

from collections.abc import Callable, Collection, Mapping
from pathlib import Path
from typing import Any

from shootout.catalogue import Catalogue
from shootout.errors import InputError
from shootout.explorer import wording
from shootout.explorer.choices import SAME, Choices, asked_for, on_offer
from shootout.explorer.lists import FULL, PickList
from shootout.options import OPTIONS, SCENE, options_of
from shootout.studies.arguments import several
from shootout.studies.games import all_games
from shootout.studies.question import CARTRIDGES, Question, ask, usual_options
from shootout.studies.registry import StudySpec
from shootout.studies.sources import catalogue_for, sources_in
from shootout.systems import registry

SHEETS = ".csv", ".xlsx", ".ods"
MOST_BROUGHT = 8  # of a sheet's weapons are picked when it is loaded
GRID = {"grid_template_columns": "repeat(auto-fill, minmax(220px, 1fr))", "grid_gap": "2px 14px"}


class Pickers:
    """`by_option` are the widgets. `note` tells of the sheet that is loaded."""

    def __init__(
        self, widgets: Any, kind: StudySpec, options: Mapping[str, Any], changed: Callable[[], None]
    ) -> None:
        own = {name for name, each in OPTIONS.items() if each.studies}
        shared = {name: v for name, v in options.items() if name not in own}
        question = ask({**shared, "exact": None}, warn=False, **kind.defaults)
        self._options, self._systems = options, question.systems
        self._sheet, self.note = "", ""
        self.lists = {name: PickList(widgets, name, changed) for name in wording.HEADINGS}
        usual = usual_options(kind, question.systems, question.catalogue, options)
        starts = {name: each for name, each in usual.items() if each is not None}
        self._start(starts | {"system": [*registry.SYSTEMS], **options}, question.catalogue)

        single = _single(widgets, kind, options, question)
        for picker in single.values():
            picker.observe(lambda _: changed(), names="value")
        self.by_option = single | {name: each.select for name, each in self.lists.items()}

        def headed(name: str, heading: str, *under: Any) -> Any:
            box = widgets.VBox([widgets.HTML(f"<b>{heading}</b>"), single[name], *under])
            return box.add_class(f"shootout-{name}")

        self._boxes = {name: each.box for name, each in self.lists.items()}
        self._boxes["sides"] = headed("sides", "Shooters against targets")
        rows = [
            [headed("study", "Question"), headed("chart", "Chart"), headed("sheet", "Your sheet")],
            [self._boxes[n] for n in ("weapon", "shooter_armour", "target_weapon", "armour")],
            [self._boxes[n] for n in ("shooter", "target", "system")],
            [
                headed("range_m", "Range in metres"),
                headed("stance", "Aim"),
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
                chart.value = chart.options[0][1]
        for name, box in self._boxes.items():
            box.layout.display = None if name in options_of(study) else "none"

    def grey_out(self, idle: Collection[str]) -> None:
        for name in ("given_hit", "stance", "exact"):
            self.by_option[name].disabled = name in idle
        for name in ("given_hit", "exact"):  # a tick that is greyed out still reads as in force
            self.by_option[name].layout.display = "none" if name in idle else None

    def stated(self) -> dict[str, Any]:
        """What is picked, over what `explore` was given."""
        if (sheet := self.by_option["sheet"].value.strip()) != self._sheet:
            self._load(sheet)
        used = options_of(self.by_option["study"].value)
        picked = {name: each.given() for name, each in self.lists.items() if name in used}
        typed = {n: self.by_option[n].value for n in ("range_m", "stance", "given_hit", "exact")}
        sides = [each.strip() for each in self.by_option["sides"].value.split(",") if each.strip()]
        return {**self._with(sheet), **picked, **typed, "sides": sides or None}

    def _with(self, sheet: str) -> dict[str, Any]:
        sources = [*sources_in(self._options.get("catalogue")), *filter(None, [sheet])]
        return {**self._options, "catalogue": sources or None}

    def _start(self, starts: Mapping[str, Any], catalogue: Catalogue) -> None:
        self._asked: dict[str, Choices] = {}
        for name, each in self.lists.items():
            own = asked_for(name, starts[name], catalogue) if name in starts else {}
            self._asked[name], picked = own, list(own) or [SAME]
            if name == "target_weapon" and not own and "foe" not in starts:
                # Like against like is always even, so the target starts with something else.
                others = (gun for gun in CARTRIDGES if gun not in self._asked["weapon"])
                picked = [next(others, CARTRIDGES[0])]
            each.offer(on_offer(name, catalogue) | own, picked)

    def _load(self, sheet: str) -> None:
        """The lists gain its entries, and lose those of the sheet before."""
        before = catalogue_for(self._with(""), self._systems, warn=False)
        catalogue = catalogue_for(self._with(sheet), self._systems, warn=False)
        for name, each in self.lists.items():
            choices = on_offer(name, catalogue) | self._asked[name]
            layered = (n for n in each.choices if all(p in choices for p in n.split(" + ")))
            choices = {n: each.choices[n] for n in layered if n not in choices} | choices
            kept = [n for n in each.select.value if n in choices]
            each.offer(choices, kept or [*self._asked[name]] or [SAME])
        guns = [
            w.name for w in catalogue.weapons if catalogue.is_mine(w) and w not in before.weapons
        ]
        self._sheet, self.note = sheet, ""
        if guns:
            self.lists["weapon"].offer(self.lists["weapon"].choices, guns[:MOST_BROUGHT])
        if guns[MOST_BROUGHT:]:
            self.note = f"Your sheet has {len(guns):,} weapons, all in the list. "
            self.note += f"The first {MOST_BROUGHT} were picked."


def _single(
    widgets: Any, kind: StudySpec, options: Mapping[str, Any], question: Question
) -> dict[str, Any]:
    """The pickers that hold one value."""
    scene, typed = question.axes, {"continuous_update": False, "layout": FULL}
    rolls = "range_m" in scene or any(SCENE[n].of_the_roll for n in SCENE if options.get(n))
    rolls = rolls or all_games(question.systems)  # whose attack roll is no house rule of ours
    per_hit = _one(scene, "given_hit", kind.name == "compare" and not rolls)
    stances = [(wording.STANCES.get(word, word), word) for word in SCENE["stance"].spec.words]
    sheets = sorted(path.name for path in Path().iterdir() if path.suffix.lower() in SHEETS)
    ranges = ", ".join(f"{each:.15g}" for each in scene.get("range_m", [10]))
    sides = ", ".join(map(str, several(options.get("sides", "1v1"), "sides")))
    tick = {"indent": False, "layout": FULL}
    return {
        "study": widgets.Dropdown(options=wording.studies(), value=kind.name, layout=FULL),
        "chart": widgets.Dropdown(options=wording.charts(kind.name), layout=FULL),
        "sheet": widgets.Combobox(options=sheets, placeholder="guns.xlsx, then Enter", **typed),
        "range_m": widgets.Text(value=ranges, placeholder="10, or 5, 20, 80", **typed),
        "stance": widgets.Dropdown(
            options=stances, value=_one(scene, "stance", "snap"), layout=FULL
        ),
        "sides": widgets.Text(value=sides, placeholder="1v1, 3v5", **typed),
        "given_hit": widgets.Checkbox(description=wording.PER_HIT, value=per_hit, **tick),
        "exact": widgets.Checkbox(
            description=wording.EXACT, value=bool(options.get("exact")), **tick
        ),
    }


def _one(scene: Mapping[str, list[Any]], name: str, default: Any) -> Any:
    first, *others = scene.get(name, [default])
    if others:
        raise InputError(f"The explorer shows one {name} at a time. Give only one.")
    return first
