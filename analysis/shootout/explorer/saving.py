"""The box and buttons that save the chart on show."""

from collections.abc import Callable
from typing import Any

from shootout.charts.saving import chart_file
from shootout.errors import InputError
from shootout.explorer.markup import alert, text
from shootout.explorer.watching import stamp


class SaveBar:
    """It asks before it replaces any file, since an earlier chart has the same name by default.

    The answer has a button of its own, so that a double click cannot give it.
    """

    def __init__(self, widgets: Any, save: Callable[[str, bool], None]) -> None:
        self._save = save
        self.file = widgets.Text(value="chart.png", layout={"width": "220px"})
        self.button = widgets.Button(description="Save this chart")
        self.message = widgets.HTML()
        self.replace = widgets.Button(description="Replace it", button_style="warning")
        rows = [self.file, self.button], [self.message, self.replace]
        self.box = widgets.VBox([widgets.Box(r, layout={"align_items": "center"}) for r in rows])
        self.button.on_click(lambda _: self._write(overwrite=False))
        self.replace.on_click(lambda _: self._write(overwrite=self._asking))
        self.file.observe(lambda _: self.reset(), names="value")
        self.reset()

    def reset(self) -> None:
        """The question was about one chart and one name."""
        self._saved: object = None
        self._say("")

    def _write(self, overwrite: bool) -> None:
        name = self.file.value.strip()
        try:
            output = chart_file(name, overwrite=True)
            output.check()
            if not overwrite and stamp(output.path) not in (None, self._saved):
                self._say(alert(f"{name} exists. Replace it, or change the name."), asking=True)
                return
            self._save(name, overwrite)
            self._saved = stamp(output.path)
            self._say(text([f"Saved as {name}."]))
        except InputError as error:
            self._say(alert(str(error)))

    def _say(self, html: str, asking: bool = False) -> None:
        self.message.value, self._asking = html, asking
        self.replace.layout.display = None if asking else "none"
