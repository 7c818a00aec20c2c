"""A list to pick several from, which may be searched and may join armours into layers."""

from collections.abc import Callable, Sequence
from typing import Any

from shootout.errors import InputError
from shootout.explorer.choices import SAME, Choice, Choices
from shootout.explorer.wording import HEADINGS
from shootout.options import OPTIONS

FULL = {"width": "auto", "margin": "2px 0"}


class PickList:
    """`changed` is called when the picks do, and not when a search moves the rows."""

    def __init__(self, widgets: Any, option: str, changed: Callable[[], None]) -> None:
        self.option, self.choices, self._changed, self._busy = option, Choices(), changed, False
        self._found, form = "", OPTIONS[option].form
        self.select = widgets.SelectMultiple(rows=6 if form in ("weapon", "armour") else 4)
        self.search = widgets.Text(placeholder="Search by name or kind", layout=FULL)
        self.layer = widgets.Button(description="Wear the picked ones together", layout=FULL)
        self.heading, self.select.layout = widgets.HTML(), FULL
        extra = {"weapon": [self.search], "armour": [self.layer]}.get(form, [])
        self.box = widgets.VBox([self.heading, self.select, *extra])
        self.box.add_class(f"shootout-{option}")
        self.select.observe(self._picked, names="value")
        self.search.observe(lambda _: self._show(self.select.value), names="value")
        self.layer.on_click(self._wear_together)

    def offer(self, choices: Choices, picked: Sequence[str]) -> None:
        """Those picked come first, to be in view."""
        self.choices = {name: choices[name] for name in picked} | choices
        self._show(picked)

    def given(self) -> list[Any] | None:
        """The picks, as the call gives them."""
        picked, heading = self.select.value, HEADINGS[self.option]
        if not picked:
            what = "game" if self.option == "system" else OPTIONS[self.option].form
            raise InputError(f"Pick at least one {what} under “{heading}”.")
        if SAME in picked and picked[1:]:
            raise InputError(f"Under “{heading}”, pick “{self.choices[SAME].label}” on its own.")
        return None if SAME in picked else [self.choices[name].given for name in picked]

    def _show(self, picked: Sequence[str]) -> None:
        """A search never hides or drops a pick."""
        search = self.search.value
        found = [name for name, choice in self.choices.items() if choice.found_by(search)]
        rows = [*(name for name in picked if name not in found), *found]
        self._busy = True
        try:
            with self.select.hold_sync():
                self.select.options = [(self.choices[n].label_for(search), n) for n in rows]
                self.select.value = tuple(picked)
        finally:
            self._busy = False
        self._found = f"{len(found) or 'none'} found" if search.strip() else ""
        self._describe()

    def _describe(self) -> None:
        count = self._found or f"{len(self.select.value)} picked"
        self.heading.value = f"<b>{HEADINGS[self.option]}</b> <small>{count}</small>"
        self.layer.disabled = len(self._layers()) < 2

    def _picked(self, _: object) -> None:
        if not self._busy:
            self._describe()
            self._changed()

    def _layers(self) -> list[str]:
        """Only an armour of the catalogue has a name that a call can join to another."""
        picked = (name for name in self.select.value if name not in (SAME, "none"))
        return [name for name in picked if isinstance(self.choices[name].given, str)]

    def _wear_together(self, _: object) -> None:
        layers = self._layers()
        name = " + ".join(layers)
        others = [each for each in self.select.value if each not in layers]
        self.offer(self.choices | {name: Choice(name, name)}, [*others, name])
        self._changed()
