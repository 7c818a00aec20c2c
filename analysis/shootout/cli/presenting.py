"""Prints, saves and draws what a command has found."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from shootout.cli.flags import Form
from shootout.errors import InputError
from shootout.options import LOOKS


def present(
    study: Callable[..., Any],
    /,
    form: Form = Form.table,
    show: str | None = None,
    out: Path | None = None,
    chart: Path | None = None,
    chart_kind: str | None = None,
    chart_option: list[str] | None = None,
    side_by_side: str | None = None,
    full: bool = False,
    **options: Any,
) -> None:
    """Run the study and print it. What is to be written is checked before the run, not after."""
    from shootout.results.tables import format_of

    if out:
        format_of(out)
        if any(out.resolve() == sheet.resolve() for sheet in options.get("catalogue", ())):
            raise InputError(f"{out} is your catalogue. Give --out another file.")
    if show and side_by_side:
        raise InputError("--show and --side-by-side each name a table to print. Keep one.")
    looks = {name: options.pop(name) for name in LOOKS if name in options}
    drawn = chart or chart_kind or chart_option or looks
    drawing = _drawing(study.__name__, chart, chart_kind, chart_option, looks) if drawn else {}
    result = study(**options)
    if side_by_side:
        print(printed(result.side_by_side(side_by_side), form, full), end="")
    elif form is Form.table and not full:
        print((result.table(show).brief() if show else result.brief()).render(), end="")
    else:
        print(result.render(form.value, show), end="")
    if out:
        whole = format_of(out) == "json"
        if side_by_side and not whole:
            result.side_by_side(side_by_side).save(out)
        else:
            result.save(out, None if whole else show)
        typer.echo(f"Wrote {out}", err=True)
    if chart:
        result.plot(chart, **drawing)
        typer.echo(f"Wrote {chart}", err=True)


def printed(table: Any, form: Form, full: bool) -> str:
    return str((table if full or form is not Form.table else table.brief()).render(form.value))


def _drawing(
    study: str, path: Path | None, kind: str | None, pairs: list[str] | None, looks: dict[str, Any]
) -> dict[str, Any]:
    from shootout.charts.page import read_looks
    from shootout.charts.saving import image_format
    from shootout.charts.usual import chart_for
    from shootout.studies.arguments import settings

    if path is None:
        raise InputError("A chart's options need a file to write. Add --chart FILE.")
    image_format(path)
    given = settings(pairs, "--chart-option", "NAME")
    options: dict[str, Any] = {**given, **looks}
    read_looks(options)
    if "figure" in options:
        raise InputError("A figure can be given only from Python. Drop that --chart-option.")
    if kind or pairs:
        chart_for(study, kind, options)
    return {"chart": kind, **options}
