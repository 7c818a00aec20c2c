"""Prints, saves and draws what a command has found."""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import typer

from shootout.cli.flags import Form
from shootout.errors import InputError


def present(
    study: Callable[..., Any],
    /,
    form: Form = Form.table,
    show: str | None = None,
    out: Path | None = None,
    chart: Path | None = None,
    chart_kind: str | None = None,
    chart_option: list[str] | None = None,
    **options: Any,
) -> None:
    """Run the study and print it. What is to be written is checked before the run, not after."""
    from shootout.results.tables import format_of

    if out:
        format_of(out)
        if any(out.resolve() == sheet.resolve() for sheet in options.get("catalogue", ())):
            raise InputError(f"{out} is your catalogue. Give --out another file.")
    drawn = chart or chart_kind or chart_option
    drawing = _drawing(study.__name__, chart, chart_kind, chart_option) if drawn else {}
    result = study(**options)
    print(result.render(form.value, show), end="")
    if out:
        result.save(out, None if format_of(out) == "json" else show)
        typer.echo(f"Wrote {out}", err=True)
    if chart:
        result.plot(chart, **drawing)
        typer.echo(f"Wrote {chart}", err=True)


def _drawing(
    study: str, path: Path | None, kind: str | None, pairs: list[str] | None
) -> dict[str, Any]:
    from shootout.charts.style import image_format
    from shootout.charts.usual import chart_for
    from shootout.studies.arguments import settings

    if path is None:
        raise InputError("--chart-kind and --chart-option need a file to write. Add --chart FILE.")
    image_format(path)
    given = settings(pairs, "--chart-option", "NAME")
    options: dict[str, Any] = dict(given)
    if "figure" in options:
        raise InputError("A figure can be given only from Python. Drop that --chart-option.")
    if kind or pairs:
        chart_for(study, kind, options)
    return {"chart": kind, **options}
