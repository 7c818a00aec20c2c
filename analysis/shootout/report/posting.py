"""Writes a post up: the author's prose and exhibits, then what each result found, and its data."""

import logging
import re
from collections.abc import Iterator, Mapping
from dataclasses import replace
from itertools import count
from pathlib import Path
from typing import Any, NamedTuple

from shootout.errors import InputError, unknown
from shootout.report import small_print
from shootout.report.folder import write
from shootout.report.game_files import GameFiles
from shootout.report.parts import Data, Footer, Lead, Part, Prose
from shootout.report.picker import has_choices, picker
from shootout.report.pictures import picture
from shootout.report.post import FENCE, Exhibit, Post
from shootout.report.saved import Source, json_of, located, opened, refuse_huge
from shootout.report.shell import chart_flags
from shootout.report.small_print import Published, cut_short
from shootout.results.blocks import Heading
from shootout.results.finding import Finding
from shootout.results.result import Result
from shootout.results.words import Words


class Used(NamedTuple):
    result: Published
    lead: Lead  # by the measure that it is first shown with


def write_post(post: Post, folder: Path, file: Path | None, overwrite: bool) -> Path:
    if not post.title:
        start = f"{file}, line 1" if file else "Item 1 of the post"
        raise InputError(f"{start}: the post has no title. Begin it with '# Your title'.")
    if not post.exhibits:
        raise InputError(
            f"{file or 'The post'} names no result. Add a ```{FENCE} block that holds "
            "'figure: FILE.json'."
        )
    for anchor, place in post.jumps.items():
        if anchor not in post.anchors:
            fault = unknown("heading to link to", anchor, sorted(post.anchors))
            logging.getLogger("shootout").warning(f"{place}: {fault}")
    used: dict[Path | int, Used] = {}
    blocks: list[Part] = [post.byline] if post.byline else []
    figures, games = count(1), GameFiles(folder)
    for part in post.parts:
        if isinstance(part, Prose):
            blocks.append(part)
            continue
        try:
            source = located(part.source)
            key = Path(source).resolve() if isinstance(source, str | Path) else id(source)
            refuse_huge(source)
            with opened(source) as saved:
                if key not in used:
                    words = Words(saved)
                    lead = Lead(words.asked(), words.found(_measure(part, saved)))
                    data = _data(source, saved, used)
                    used[key] = Used(Published(saved, data, games.of(saved.provenance)), lead)
                blocks += _shown(part, used[key].result, figures)
        except InputError as error:
            raise part.fault(error) from None
    if all(each.kind != "picker" for each in post.exhibits):
        grids = [each.result.saved for each in used.values() if has_choices(each.result.saved)]
        blocks += map(picker, grids[:1])
    blocks.append(Footer(list(_closing(post.title, list(used.values())))))
    sources = [path for path in (file, *used) if isinstance(path, Path)]
    return write(folder, post.title, blocks, sources, overwrite)


def _measure(exhibit: Exhibit, saved: Result | Finding) -> str | None:
    """A chart's measure may be a distribution, which has no one figure to state."""
    measure = exhibit.options.get("measure")
    if isinstance(saved, Result) and isinstance(measure, str):
        return measure if Words(saved).quantity(measure).column in saved.frame else None
    return None


def _data(source: Source, saved: Result | Finding, used: Mapping[Any, Used]) -> Data:
    """A file keeps its own name, if that is plain and free."""
    path = Path(source) if isinstance(source, str | Path) else None
    stem = re.sub(r"[^A-Za-z0-9_-]+", "-", path.stem if path else "").strip("-")[:60]
    stem = saved.study if stem.lower() in ("", "manifest") else stem
    taken = {each.result.data.name.lower() for each in used.values()}
    names = (f"{stem}.json" if n == 1 else f"{stem}-{n}.json" for n in count(1))
    return Data(next(name for name in names if name.lower() not in taken), json_of(source, saved))


def _shown(exhibit: Exhibit, result: Published, figures: Iterator[int]) -> list[Part]:
    saved, data, options = result.saved, result.data, exhibit.options
    if exhibit.kind == "picker":
        return [picker(saved, options.get("measure"))]
    if exhibit.kind == "figure":
        name = f"figure-{next(figures)}.png"
        drawn = picture(saved, name, options)
        return [drawn, small_print.recipe(result, "figure", chart_flags(name, options))]
    words, measure, show = Words(saved), options.get("measure"), options.get("show")
    if measure and show:
        raise InputError("measure and show each name a table. Keep one.")
    if not show and isinstance(saved, Result):
        measure = measure or words.quantity().column.partition("_")[2]
    if measure:
        table, flags = saved.side_by_side(measure), ["--side-by-side", measure]
    elif show or isinstance(saved, Result):
        table, flags = saved.table(show), ["--show", show] if show else []
    else:
        table, flags = saved.for_reader(), []
    title = options.get("title") or table.title.rstrip(":") or words.headline()
    about = table.title.rstrip(":.") + "." if table.title and "title" in options else ""
    margin = words.margin(words.quantity(measure))
    notes = str(options.get("caption", "")), " ".join(filter(None, [about, words.asked(), margin]))
    shown = cut_short(replace(table, title=str(title)), data.name, *notes, words.source())
    return [shown, small_print.recipe(result, "table", [*flags, "--full"])]


def _closing(title: str, used: list[Used]) -> Iterator[Part]:
    results = [each.result.saved for each in used]
    yield Heading("The results behind this post")
    for each in used:
        yield from (each.lead, each.result.data)
    yield from small_print.checking([each.result for each in used])
    yield from small_print.caveats(results)
    yield from (*small_print.house_rules(results), small_print.RULINGS)
    yield from small_print.about(title, results)
