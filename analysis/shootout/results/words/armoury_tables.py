"""The tables of a whole list, as a reader gets them."""

import pandas as pd

from shootout.results.tables import percent, rounded_percent
from shootout.results.words import armoury
from shootout.results.words.naming import Naming
from shootout.results.words.terms import whole_percent

TITLES = {
    "situations": "In each situation.",
    "pairs": "Against each opponent, over all the situations.",
    "circles": "Circles of counters: the first beats the second, which beats the third, which "
    "beats the first.",
    "goals": "Each figure that a goal bounds.",
    "alternatives": "Other changes that would do. Each number is one set of changes.",
    "moved": "Every win rate, before and after.",
}
HEADINGS = {
    "win_rate": "win rate, %",
    "pick_share": "picked, %",
    "least_win_rate": "closest win",
}


def trimmed(words: Naming, shown: pd.DataFrame) -> pd.DataFrame:
    """Without a game that the sentences name, and without columns that say nothing."""
    idle = [str(name) for name in shown if len(shown) and not shown[name].str.strip().any()]
    idle += ["system"] if armoury.entries(words)["system"].nunique() == 1 else []
    idle += [] if words.question.get("group_by") else ["tier"]
    return words.readable(shown).drop(columns=[*map(words.parameter, idle)], errors="ignore")


def patch(words: Naming) -> pd.DataFrame:
    """A row for each change, and for each line of code taken out or put in. An entry's win rate is
    beside the first of the changes that can have moved it."""
    every, of = armoury.changes(words), words.question["of"]
    rows = every[~every["is_code"]]
    shown = rows[["system", "name", "stat"]].assign(
        before=rows["before"].map(armoury.value), after=rows["after"].map(armoury.value)
    )
    if len(rows):
        listing = rows["stat"] == armoury.LISTED
        shown.loc[listing, "stat"] = rows["after"].map(lambda on: "added" if on else "removed")
        shown.loc[listing, ["before", "after"]] = ""
        alone = rows["alone"].astype(float).where(rows["plays"])
        shown["by itself"] = ["" if pd.isna(each) else f"{100 * each:+z.1f}" for each in alone]
        first = ~rows.duplicated(["system", "name"]) & rows["plays"]
        shown["win rate"] = _from_to(rows).where(first, "")
        shown["change"] = _change(rows).where(first, "")
    if every["is_code"].any():
        code = pd.DataFrame(armoury.code_diff(every), columns=["stat", "code"])
        code["code"] = code["code"].str.replace("  ", 2 * "\N{NO-BREAK SPACE}")  # which pages keep
        code = code.assign(system=every["system"].iloc[0], name=armoury.RULES)
        shown = pd.concat([code, shown], ignore_index=True)[[*shown, "code"]].fillna("")
    if len(shown) and (shown["name"] == armoury.RULES).all():
        rules = [*map(words.stat, shown["system"], shown["stat"])]
        return shown.assign(rule=rules).filter(["rule", "before", "after", "code"])
    return shown.rename(columns={"name": of})


def detail(words: Naming, frame: pd.DataFrame) -> pd.DataFrame:
    """Of one of a finding's further tables, with its chances in per cent."""
    frame = frame.rename(columns={"name": words.question["of"]})
    plain = [name for name in frame if not str(name).endswith(("_lo", "_hi"))]
    shown = frame[plain].astype(object).map(armoury.value)
    if frame.empty:
        return shown
    if "figure" in frame:
        shown = shown.drop(columns=["least", "most", "met"])
        shown["before"] = [*map(figure, frame["before"], frame["figure"])]
        shown["after"] = [*map(reached, frame.to_dict("records"))]
        ends = (map(figure, frame[end], frame["figure"]) for end in ("least", "most"))
        shown["wanted"] = [*map(" to ".join, zip(*ends, strict=True))]
        shown["met"] = frame["met"].map(armoury.value)
        return shown.drop(columns=["goal"] if frame["goal"].nunique() == 1 else [])
    if "win_rate_before" in frame:
        shown = shown.drop(columns="win_rate_before").assign(win_rate=_from_to(frame))
        return shown.assign(change=_change(frame)) if "change" in frame else shown
    if "win_rate" in frame:
        shown["win_rate"] = [*map(percent, *(frame[f"win_rate{e}"] for e in ("", "_lo", "_hi")))]
    if "pick_share" in frame:
        shown["pick_share"] = [whole_percent(share)[:-1] for share in frame["pick_share"]]
    if "least_win_rate" in frame:
        shown["least_win_rate"] = frame["least_win_rate"].map(whole_percent)
    return shown.rename(columns=HEADINGS)


def figure(value: float, kind: str) -> str:
    """One that a goal bounds."""
    return f"{value:.3g} s" if kind == "seconds" else whole_percent(value)


def reached(row: armoury.Row) -> str:
    """A goal's figure after the changes. A near miss is not rounded into the goal."""
    said, *bounds = (figure(row[each], row["figure"]) for each in ("after", "least", "most"))
    if row["met"] or said not in bounds:
        return said
    return f"{row['after']:.2f} s" if row["figure"] == "seconds" else rounded_percent(row["after"])


def _from_to(rows: pd.DataFrame) -> "pd.Series[str]":
    texts = map(armoury.before_and_after, rows["win_rate_before"], rows["win_rate"])
    return pd.Series([*texts], rows.index, str)


def _change(rows: pd.DataFrame) -> "pd.Series[str]":
    """In points. Margins are not rounded up, which would make a sure change look like luck."""

    def text(by: float, high: float) -> str:
        if pd.isna(by):
            return ""
        return f"{by:g}" if high == by else f"{by:+z.1f} ±{max(high - by, 0.1):.1f}"

    points = 100 * rows[["change", "change_hi"]].to_numpy(float)
    return pd.Series([text(*each) for each in points], rows.index, str)
