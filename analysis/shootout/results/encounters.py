"""The result of `encounter`: how the party fares, up to the end of each fight."""

from collections.abc import Iterator, Mapping
from functools import cached_property
from typing import Any, Self

import pandas as pd

from shootout.catalogue.names import listed
from shootout.results import summaries
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_guns
from shootout.results.result import Result
from shootout.results.tables import BRIEF_ROWS, Table, percents
from shootout.results.words.finding import Quantity, Words
from shootout.results.words.terms import AS_FILED, fights_in, from_to, series, whole_percent
from shootout.spelling import how_to_show

CHANCES = {"win": "wins", "any_death": "a death", "wipe": "wipe"}
DEALT = {"hits": "hits", "dropped": "foes dropped", "rounds": "rounds fired"}


class Encounters(Result):
    study = "encounter"

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        return by_name(
            Metric("win", "result", "=", 0),
            Metric("any_death", "deaths", ">=", 1, better=-1),
            Metric("wipe", "wipe", "=", 1, better=-1),
            Metric("any_fall", "casualties", ">=", 1, better=-1),
            Metric("time_out", "result", "=", 3, better=-1),
            Metric("seconds", BEATS, better=-1),
            *(Metric(name, name, better=-1) for name in ("rounds", "casualties", "deaths")),
            Metric("foes_dropped", "foes_dropped"),
        )

    @cached_property
    def whole_night(self) -> Self:
        """Only the rows of each night's last fight, or of the last that was asked for. As in a
        sweep, `fight` is then empty where it is the whole night."""
        if "fight" not in self.cells:
            return self
        lengths = {title: fights_in(night) for title, night in Words(self).nights.items()}
        length = self.cells["night"].astype(object).map(lengths).astype(float)
        fight = self.cells["fight"].astype(float)
        fight = fight.where(fight.notna(), length)
        last = fight.where(fight <= length).groupby(self.cells["night"], observed=True)
        kept = fight == last.transform("max").fillna(fight)
        cells = self.cells.assign(fight=fight.where(fight != length).astype("Int64"))
        return self.subset(kept.to_numpy(), cells)

    @property
    def span(self) -> str:
        """How much of the night its last rows count, in words."""
        fight = self.whole_night.cells.reindex(columns=["fight"])["fight"].max()
        return "over the whole night" if pd.isna(fight) else f"up to fight {fight}"

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """What a game master asks: how the night ends in each game, and whether anyone dies."""
        rows = self.whole_night.frame
        rows = rows[rows["not_covered"].isna()]

        def told(q: Quantity) -> str:
            ends = rows.groupby("system", sort=False, observed=True)[q.column].agg(["min", "max"])
            each = (
                f"{from_to(*map(q.text, figures))} in {words.game(system)}"
                for system, *figures in ends.itertuples()
            )
            return f"the {q.term.words} is {series(each)}"

        if rows.empty or quantity.column not in rows:
            yield f"the {quantity.term.words} could not be worked out {self.span}"
            return
        yield f"{self.span}, {told(quantity)}"
        if quantity.column == "p_win":
            yield told(words.quantity("any_death"))

    def brief(self) -> Table:
        """Of many rows, the earlier fights give way first."""
        return Result.brief(self.whole_night if len(self.cells) > BRIEF_ROWS else self)

    def table(self, show: str | None = None) -> Table:
        return Result.table(self.whole_night if show == "characters" else self, show)

    @property
    def characters(self) -> pd.DataFrame:
        """Each character's chance of falling and of dying, and what they dealt."""
        party = self.cells.get("party", default=pd.Series(index=self.cells.index, dtype=object))
        names, frames = party.astype(object).map(lambda text: text.split("; "), "ignore"), []
        for place in range(max(map(len, names.dropna()), default=1)):
            own, columns = f"character_{place + 1}", dict[str, Any]()
            for fate in ("falls", "dies"):
                columns |= self.share(f"p_{fate}", self.histogram(f"{own}_{fate}", 2)[:, 1])
            for deed in DEALT:
                columns |= self.mean(f"mean_{deed}", self.rows(f"{own}_{deed}"))
            name = names.map(lambda each, place=place: [*each[place:], None][0], "ignore")
            frame = self.cells[[*self.keys, "trials"]].assign(character=name, **columns)
            frames.append(frame[name.notna()])
        every: pd.DataFrame = pd.concat(frames)
        return every.sort_index(kind="stable").reset_index(drop=True)

    def views(self) -> dict[str, Any]:
        def characters() -> tuple[pd.DataFrame, str, dict[str, list[str]]]:
            frame = self.characters
            return (
                frame,
                f"Each character's fate {self.span}, and what they deal on average",
                {
                    "character": list(frame["character"]),
                    **{f"{fate}, %": percents(frame, f"p_{fate}") for fate in ("falls", "dies")},
                    **{
                        words: [f"{x:.1f}" for x in frame[f"mean_{k}"]]
                        for k, words in self._dealt.items()
                    },
                },
            )

        return {"characters": characters}

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        return "The party's night, from its start to the end of each fight", {
            **{f"{words}, %": percents(frame, f"p_{name}") for name, words in CHANCES.items()},
            "fall": summaries.means(frame, "mean_casualties"),
            "die": summaries.means(frame, "mean_deaths"),
            "seconds": summaries.means(frame, "mean_seconds"),
            self._dealt["rounds"]: summaries.means(frame, "mean_rounds"),
        }

    def chief(self) -> list[str]:
        return [*CHANCES, "seconds", *["rounds"] * has_guns(self.provenance)]

    @property
    def _dealt(self) -> dict[str, str]:
        return DEALT if has_guns(self.provenance) else DEALT | {"rounds": "attacks"}

    def unsaid(self) -> list[str]:
        return [key for key, value in AS_FILED.items() if {*self.cells.get(key, [])} == {value}]

    def notes(self) -> list[str]:
        terms = (
            "Every figure counts from the start of the night, which ends when the party fails to "
            "win. Foes spare the fallen, so a wipe need not bring a death. For each one's fate, "
            f"{how_to_show('characters')}."
        )
        return [terms, *self._cautions(), *super().notes()]

    def _cautions(self) -> Iterator[str]:
        systems, rules = self.provenance["systems"], self.cells["house_rules"].dropna()

        def games(rule: str) -> str:
            own = self.cells.loc[rules.index[rules.str.contains(rule, regex=False)], "system"]
            return " or ".join(systems[name]["title"] for name in own.unique())

        if lacking := games("no grenades"):
            yield f"Left out: grenades, since there are no rules for explosives in {lacking}."
        if lacking := games("no morale"):
            yield f"Left out: morale, since there are no rules for it in {lacking}."
        stated = {
            name: {
                fighter
                for fighter, stats in about["stats"].get("fighter", {}).items()
                if any(source == "user" for _, source in stats.values())
            }
            for name, about in systems.items()
        }
        by_games: dict[str, list[str]] = {}
        for name, own in stated.items():
            if plain := sorted(set().union(*stated.values()) - own):
                by_games.setdefault(listed(plain), []).append(systems[name]["title"])
        for who, titles in by_games.items():
            yield f"Played as average people in {' and '.join(titles)}, for want of stats: {who}."
        if has_guns(self.provenance) and len(rules) and not games("the helper's skill"):
            yield 'Nobody tends the wounded, so some bleed to death. Try care = "medic".'
        ended = self.frame[["p_win", "p_wipe", "p_time_out"]].sum(axis=1, skipna=False)
        if (left := 1 - ended.min()) > 0.05:
            yield (
                f"On up to {whole_percent(left)} of nights the party loses with no wipe, since "
                "someone flees or leaves for want of ammunition."
            )
        if (stalled := self.frame["p_time_out"].max()) > 0.01:
            most = whole_percent(stalled)
            yield f"Undecided: up to {most} of nights end in a fight that times out."
