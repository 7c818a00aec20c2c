"""Prints, saves and draws what a command has found."""

from dataclasses import replace
from pathlib import Path
from typing import Any

from shootout.cli.flags import Form
from shootout.errors import InputError
from shootout.options import LOOKS
from shootout.registry import Command


def present(
    declared: Command,
    /,
    form: Form = Form.table,
    show: str | None = None,
    out: Path | None = None,
    chart: Path | None = None,
    chart_kind: str | None = None,
    chart_option: list[str] | None = None,
    side_by_side: str | None = None,
    full: bool = False,
    overwrite: bool = False,
    **options: Any,
) -> None:
    """Run the study and print it. What is to be written is checked before the run, not after."""
    from shootout.files import writing
    from shootout.results.tables import format_of, table_file

    if overwrite and not (out or chart):
        raise InputError("There is no file to write. Add --out FILE.")
    if out and "out" in declared.options:
        options, out = options | {"out": out, "overwrite": overwrite}, None
    if show and side_by_side:
        raise InputError("--show and --side-by-side each name a table to print. Keep one.")
    looks = {name: options.pop(name) for name in LOOKS if name in options}
    drawn = chart or chart_kind or chart_option or looks
    drawing = _drawing(declared.name, chart, chart_kind, chart_option, looks) if drawn else {}
    given = (options.get(name, []) for name in ("catalogue", *declared.arguments))
    named = [file for each in given for file in (each if isinstance(each, list) else [each])]
    outputs = [replace(table_file(out, overwrite), inputs=named)] if out else []
    if chart:
        from shootout.charts.saving import chart_file

        outputs.append(chart_file(chart, overwrite))
    with writing(*outputs, announced=True):
        result = declared.function(**options)
        if side_by_side:
            print(printed(result.side_by_side(side_by_side), form, full), end="")
        elif form is Form.table and not full:
            print((result.table(show).brief() if show else result.brief()).render(), end="")
        else:
            print(result.render(form.value, show), end="")
        if out:
            if (saved := format_of(out)) == "json":
                text = result.render(saved)
            elif side_by_side:
                text = result.side_by_side(side_by_side).render(saved)
            else:
                text = result.render(saved, show)
            outputs[0].write(text.encode())
        if chart:
            result.plot(chart, overwrite=overwrite, **drawing)


def printed(table: Any, form: Form, full: bool) -> str:
    return str((table if full or form is not Form.table else table.brief()).render(form.value))


def _drawing(
    study: str, path: Path | None, kind: str | None, pairs: list[str] | None, looks: dict[str, Any]
) -> dict[str, Any]:
    from shootout.charts.page import read_looks
    from shootout.charts.usual import chart_for
    from shootout.studies.arguments import settings

    if path is None:
        raise InputError("A chart's options need a file to write. Add --chart FILE.")
    given = settings(pairs, "--chart-option", "NAME")
    options: dict[str, Any] = {**given, **looks}
    read_looks(options)
    if "figure" in options:
        raise InputError("A figure can be given only from Python. Drop that --chart-option.")
    if kind or pairs:
        chart_for(study, kind, options)
    return {"chart": kind, **options}
