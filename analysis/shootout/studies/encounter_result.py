"""An encounter's figures, tables and words."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import replace
from functools import cached_property
from typing import Any, ClassVar, Self

import pandas as pd

from shootout.combat.duel import TIE
from shootout.combat.night import ALONE, FATES, OF_HEALTH
from shootout.notes import Level, NoteKind
from shootout.results import summaries
from shootout.results.members import by_cell, field_of, own_columns, own_figures, state_view
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_deaths, has_guns, has_points
from shootout.results.result import Result, View, Views
from shootout.results.tables import BRIEF_ROWS, Table, key_text, percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.summary import half_width, in_points
from shootout.results.words.terms import Term, plain, whole_percent
from shootout.spelling import how_to_show
from shootout.studies.encounter_plan import NO_MORALE
from shootout.studies.fighting import CARE_RULE

CHANCES = {"win": "wins", "tie": "ties", "any_death": "a death", "wipe": "wipe"}
DEALT = {"hits": "hits", "dropped": "foes dropped", "rounds": "rounds fired"}
# The keys, at the values that leave a night's file as it is.
AS_FILED = {"weapon": "own", "armour": "own", "shooter": "average", "target": "average"}
WHOLE_NIGHT = "over the whole night"
PLAIN_FOES = "_plain_foes"  # ends the name of a figure of the second run

TERMS = NoteKind(
    "night_terms",
    Level.DETAIL,
    "Every figure counts from the start of the {trial}, which ends when the party fails to win. "
    "{spared}For each one's fate, {how}.",
)
SPARED = NoteKind(
    "spared", Level.DETAIL, "Foes spare the fallen, so a wipe need not bring a death. "
)
FURTHER = NoteKind("resources", Level.DECISIVE, "For what each fight costs each character, {how}.")
NUMBERED = NoteKind(
    "numbered",
    Level.DETAIL,
    "Any field of a character's state is a measure, such as {measure}. They are numbered from 1 in "
    "this order: {party}.",
)
NO_RULES = NoteKind(
    "no_rules", Level.WARNING, "Left out: {what}, for want of rules in {games: and }."
)
AS_AVERAGE = NoteKind(
    "as_average",
    Level.WARNING,
    "Played as average people in {games: and }, for want of stats: {fighters}.",
)
UNTENDED = NoteKind(
    "untended",
    Level.DECISIVE,
    'Nobody tends the wounded, so some bleed to death. Try care = "medic".',
)
WITHDRAWS = NoteKind(
    "withdraws",
    Level.DECISIVE,
    "On up to {share} of nights the party loses with no wipe, since it retreats, or someone "
    "flees or runs out of ammunition.",
)
ON_POINTS = NoteKind(
    "on_points",
    Level.DECISIVE,
    "In up to {share} of battles the party is still on the table at the end, and loses on points.",
)
TIMES_OUT = NoteKind(
    "times_out", Level.WARNING, "Undecided: up to {share} of nights end in a fight that times out."
)


class NightWords(Words):
    is_passive, is_at_range = False, False
    terms: ClassVar = {"win": Term("wins", "party's chance to win")}

    @property
    def trial(self) -> str:
        return "battle" if has_points(self.provenance) else "night"

    @property
    def nights(self) -> dict[str, Any]:
        """As their files have them, by title."""
        nights = self.question["night"]
        return {each["title"]: each for each in (nights if isinstance(nights, list) else [nights])}

    def length(self, title: str) -> int:
        """A night's number of fights."""
        night = self.nights[title]
        fights = next(v for key, v in night.items() if key.strip().lower() in ("fight", "fights"))
        return len(fights) if isinstance(fights, list) else 1

    def who(self, shared: dict[str, Any]) -> str:
        title = shared.pop("night", None)
        gear = [
            self.phrase(k, shared[k]) for k in ("weapon", "armour") if shared.get(k, "own") != "own"
        ]
        if title is None:
            return ", ".join(["each night of fights", *gear])
        if shared.get("fight") == self.length(key_text(title)):
            del shared["fight"]
        return ", ".join([self.own(self.nights[key_text(title)]["about"]), *gear])

    def phrase(self, key: str, value: Any) -> str:
        if key not in ("weapon", "armour"):
            return super().phrase(key, value)
        gear = "no armour" if value == "none" else self.name(value)
        return f"the party's own {key}" if value == "own" else f"{gear} for all"

    def readable(self, shown: pd.DataFrame) -> pd.DataFrame:
        idle = [key for key, value in AS_FILED.items() if {*shown.get(key, ())} == {value}]
        shown = shown.drop(columns=idle)
        if "fight" in shown:  # a row counts the night so far
            fights = (None if each == key_text(None) else each for each in shown["fight"])
            shown["fight"] = [self.phrase("fight", each) for each in fights]
        return super().readable(shown)


class Encounters(Result):
    study, words_class = "encounter", NightWords
    heading = "How the party fares"
    charts = "night.night", "night.difficulty", "night.fates", "night.resources"

    def chart_names(self) -> list[str]:
        first = "difficulty" if "gang" in self.varied else "night"
        names = (name for name in super().chart_names() if name != "resources" or self.spending)
        return sorted(names, key=lambda name: name != first)

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        return by_name(
            Metric("win", "result", "=", 0),
            Metric("any_death", "deaths", ">=", 1, better=-1),
            Metric("wipe", "wipe", "=", 1, better=-1),
            Metric("any_fall", "casualties", ">=", 1, better=-1),
            Metric("time_out", "result", "=", 3, better=-1),
            Metric("tie", "result", "=", TIE),
            Metric("seconds", BEATS, better=-1),
            *(Metric(name, name, better=-1) for name in ("rounds", "casualties", "deaths")),
            Metric("foes_dropped", "foes_dropped"),
        )

    def columns(self) -> dict[str, Any]:
        return self.figures(*(n for n in self.metrics({}) if n != "tie" or n in self.chances))

    @property
    def chances(self) -> list[str]:
        """Those that mean something in its games."""
        ties, deaths = has_points(self.provenance), has_deaths(self.provenance)
        return ["win", *["tie"] * ties, *["any_death"] * deaths, "wipe"]

    @cached_property
    def whole_night(self) -> Self:
        """Only the rows of each night's last fight, or of the last that was asked for. As in a
        sweep, `fight` is then empty where it is the whole night."""
        if "fight" not in self.cells:
            return self
        words = NightWords(self)
        lengths = {title: words.length(title) for title in words.nights}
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
        return WHOLE_NIGHT if pd.isna(fight) else f"up to fight {fight}"

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """What a game master asks: how the night ends, whether anyone dies, and how much that
        owes to the foes' cunning."""
        rows = self.whole_night.covered
        if rows.empty or quantity.column not in rows:
            yield f"the {quantity.term.words} could not be worked out {self.span}"
        elif quantity.column != "p_win":
            yield f"{self.span}, {stating(words, rows, quantity)}"
        else:
            party = "the party" if self.span == WHOLE_NIGHT else f"{self.span}, the party"
            yield stating(words, rows, quantity, party, "wins", f"of {words.trial}s")
            for name in self.chances[1:-1]:
                yield stating(words, rows, words.quantity(name), again=True)
            if "p_win" + PLAIN_FOES in rows:
                yield self._against_plain_foes(words, rows)

    def _against_plain_foes(self, words: Words, rows: pd.DataFrame) -> str:
        win, death = (
            each._replace(column=each.column + PLAIN_FOES)
            for each in map(words.quantity, ("win", "any_death"))
        )
        said = stating(words, rows, win, "the party", "wins", f"of {words.trial}s", again=True)
        width = half_width(rows, win.column)
        if death.column in rows:
            said += f", and {stating(words, rows, death, 'the chance of a death', again=True)}"
            width = max(width, half_width(rows, death.column))
        return f"against plain foes, who use no tactics, {said} ({in_points(width)})"

    def margin(self, words: Words, *quantities: Quantity) -> str:
        also = [*map(words.quantity, self.chances[1:-1])] if quantities[0].column == "p_win" else []
        return super().margin(words, *quantities, *also)

    def brief(self) -> Table:
        """Of many rows, the earlier fights give way first."""
        return Result.brief(self.whole_night if len(self.cells) > BRIEF_ROWS else self)

    def table(self, show: str | None = None) -> Table:
        table = Result.table(self.whole_night if show in ("characters", "state") else self, show)
        if show != "resources":
            return table
        notes = [note for note in table.notes if not TERMS.among([note]) + FURTHER.among([note])]
        fights = {"fight": self.fight_names(table.frame)} if "fight" in table.shown else {}
        return replace(table, shown=table.shown.assign(**fights), notes=notes)

    @staticmethod
    def fight_names(frame: pd.DataFrame) -> list[str]:
        fights = frame.reindex(columns=["fight"])["fight"]
        return ["the last fight" if pd.isna(each) else f"fight {each:g}" for each in fights]

    def _by_character(self, figures: Callable[[str], dict[str, Any]]) -> pd.DataFrame:
        """`figures` is given the start of a character's measures."""
        party = self.cells.get("party", default=pd.Series(index=self.cells.index, dtype=object))
        names, frames = party.astype(object).map(lambda text: text.split("; "), "ignore"), []
        for place in range(max(map(len, names.dropna()), default=1)):
            name = names.map(lambda each, place=place: [*each[place:], None][0], "ignore")
            own = pd.DataFrame({"character": name, **figures(f"character_{place + 1}")})
            frames.append(self.cells[[*self.keys, "trials"]].join(own)[name.notna()])
        return by_cell(frames)

    @cached_property
    def _own_columns(self) -> list[str]:
        return [each for each in own_columns(self, "character_1", FATES) if ALONE not in each]

    @property
    def characters(self) -> pd.DataFrame:
        """Each character's chance of falling and of dying, and what they dealt. In a game file,
        each field of their state has a mean or a chance too."""
        ours = "p_falls", "p_dies", *(f"mean_{deed}" for deed in DEALT)
        return self._by_character(lambda who: own_figures(self, who, [*ours, *self._own_columns]))

    @property
    def spending(self) -> list[str]:
        """The figures of `resources`. With no hit points, any number in the state stands in."""
        numbers = [each for each in self._own_columns if each.startswith("mean_")]
        if not (health := [each for each in numbers if field_of(each) in OF_HEALTH]):
            return numbers
        return [*health[:-1], *(each for each in numbers if each.endswith("_spent")), health[-1]]

    @property
    def resources(self) -> pd.DataFrame:
        """What each character deals, heals and spends in each fight alone, and has left after it.
        The means are among the nights that reach the fight, whose share is `p_reached`."""
        reached = self.passing(Metric("reached", "reached", "=", 1))
        unreached = self.cells["trials"].to_numpy() - reached

        def figures(whose: str) -> dict[str, Any]:
            found = self.share("p_reached", reached)
            for column in self.spending:
                rows = self.rows(f"{whose}_{field_of(column)}{ALONE}")
                counts = rows["count"] - (rows["value"] == 0) * unreached[rows["cell"]]
                found |= self.mean(column, rows.assign(count=counts))
            return found

        return self._by_character(figures)

    def views(self) -> Views:
        views: Views = {"characters": self._characters_view}
        if self.spending:
            views["resources"] = self._resources_view
        if self._own_columns:
            views["state"] = self._state_view
        return views

    def _characters_view(self) -> View:
        frame = self.characters
        shown = {"character": [*frame["character"]]}
        for fate in FATES[: 1 + has_deaths(self.provenance)]:
            shown[f"{fate}, %"] = percents(frame, f"p_{fate}")
        deeds = self._dealt | {k: plain(k) for k in OF_HEALTH[:2] if f"mean_{k}" in frame}
        for deed, heading in deeds.items():
            shown[heading] = [f"{mean:.1f}" for mean in frame[f"mean_{deed}"]]
        return frame, f"Each character's fate {self.span}, and what they deal on average", shown

    def _resources_view(self) -> View:
        frame, trials = self.resources, f"{Words(self).trial}s"
        shown = {"character": [*frame["character"]]}
        shown["reached"] = [*map(whole_percent, frame["p_reached"])]
        shown |= {plain(field_of(each)): summaries.means(frame, each) for each in self.spending}
        return frame, f"Averages for each fight alone, among the {trials} that reach it", shown

    def _state_view(self) -> View:
        about = f"Each character's state {self.span}: spending adds up, and the rest is as it ends"
        return state_view(self.characters, "character", self._own_columns, about)

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        chances = {name: CHANCES[name] for name in self.chances}
        if f"p_win{PLAIN_FOES}" in frame:
            chances[f"win{PLAIN_FOES}"] = "wins against plain foes"
        means = {"casualties": "fall", "deaths": "die", "seconds": "seconds"}
        means["rounds"] = self._dealt["rounds"]
        if "any_death" not in chances:
            del means["deaths"]
        return f"The party's {Words(self).trial}, from its start to the end of each fight", {
            **{f"{head}, %": percents(frame, f"p_{name}") for name, head in chances.items()},
            **{head: summaries.means(frame, f"mean_{name}") for name, head in means.items()},
        }

    def chief(self) -> list[str]:
        return [*self.chances, "seconds", *["rounds"] * has_guns(self.provenance)]

    @property
    def _dealt(self) -> dict[str, str]:
        return DEALT if has_guns(self.provenance) else DEALT | {"rounds": "turns"}

    def notes(self) -> list[str]:
        spared = SPARED() if has_deaths(self.provenance) else ""
        terms = TERMS(trial=Words(self).trial, spared=spared, how=how_to_show("characters"))
        return [terms, *self._cautions(), *super().notes(), *self._pointers()]

    def _pointers(self) -> Iterator[str]:
        if self.spending:
            yield FURTHER(how=how_to_show("resources"))
        if self._own_columns and len(parties := self.cells["party"].dropna().unique()) == 1:
            measure = f"character_1_{field_of(self._own_columns[0])}"
            yield NUMBERED(measure=measure, party=parties[0].replace(";", ","))

    def _cautions(self) -> Iterator[str]:
        systems = self.provenance["systems"]
        for what, rule in (("grenades", "no grenades"), ("morale", NO_MORALE)):
            if lacking := self.leaning_on(rule):
                yield NO_RULES(what=what, games=[systems[name]["title"] for name in lacking])
        stated = {
            name: {
                fighter
                for fighter, stats in about["stats"].get("fighter", {}).items()
                if any(source == "user" for _, source in stats.values())
            }
            for name, about in systems.items()
        }
        by_games: dict[tuple[str, ...], list[str]] = {}
        for name, own in stated.items():
            if plain := sorted(set().union(*stated.values()) - own):
                by_games.setdefault(tuple(plain), []).append(systems[name]["title"])
        for fighters, titles in by_games.items():
            yield AS_AVERAGE(games=titles, fighters=fighters)
        if has_guns(self.provenance) and len(self.covered) and not self.leaning_on(CARE_RULE):
            yield UNTENDED()
        ends = self.frame.filter(["p_win", "p_tie", "p_wipe", "p_time_out"])
        if (left := 1 - ends.sum(axis=1, skipna=False).min()) > 0.05:
            kind = ON_POINTS if has_points(self.provenance) else WITHDRAWS
            yield kind(share=whole_percent(left))
        if (stalled := self.frame["p_time_out"].max()) > 0.01:
            yield TIMES_OUT(share=whole_percent(stalled))
