"""The study `encounter`: how a party fares against one gang after another."""

import re
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property
from itertools import chain
from math import ceil
from pathlib import Path
from typing import Any, ClassVar, Self, cast

import pandas as pd

from shootout.catalogue import Fighter
from shootout.catalogue.scenario import Scenario, Scene, consistent
from shootout.combat.account import Participant
from shootout.combat.arming import Arming, Member, Throwing
from shootout.combat.casting import cast_job
from shootout.combat.duel import TIE
from shootout.combat.night import ALONE, FATES, NIGHT, OF_HEALTH, RECOVERY_S
from shootout.combat.plan import MAX_FIGHTERS, SIDEARM
from shootout.combat.translating import Translator
from shootout.errors import InputError, NotCovered
from shootout.notes import Level, NoteKind
from shootout.options import ENCOUNTER_RULINGS, ENCOUNTERS, PLAYING, SCENE
from shootout.results import summaries
from shootout.results.members import View, by_cell, field_of, own_columns, own_figures, state_view
from shootout.results.metric import BEATS, Metric, by_name
from shootout.results.provenance import has_deaths, has_guns, has_points
from shootout.results.result import Result
from shootout.results.tables import BRIEF_ROWS, Table, key_text, percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import stating
from shootout.results.words.summary import half_width, in_points
from shootout.results.words.terms import Term, plain, series, whole_percent
from shootout.runtime.job import PLAIN
from shootout.spelling import how_to_show
from shootout.studies.aftermath import CARE_RULE, care_in, care_rules, care_ticks
from shootout.studies.answer import answer
from shootout.studies.case import caveat_column
from shootout.studies.duel import fighting_rules, uses
from shootout.studies.fight import COLUMNS, clock_columns
from shootout.studies.night import OWN, Fight, Group, Night, members, names, resized
from shootout.studies.play import Play
from shootout.studies.populations import Draw
from shootout.studies.question import Question, ask
from shootout.studies.registry import PlannedCase, StudySpec, Values
from shootout.studies.signatures import command
from shootout.studies.telling import Ending, Rosters, told_apart

CHANCES = {"win": "wins", "tie": "ties", "any_death": "a death", "wipe": "wipe"}
DEALT = {"hits": "hits", "dropped": "foes dropped", "rounds": "rounds fired"}
Sides = tuple[list[Member], list[Member]]


# The keys, at the values that leave a night's file as it is.
AS_FILED = {"weapon": "own", "armour": "own", "shooter": "average", "target": "average"}
WHOLE_NIGHT = "over the whole night"
NO_MORALE = "no morale"
PLAIN_FOES = "_plain_foes"  # ends the name of a figure of the second run
PLAIN_FOES_SHARE = 5  # it has one trial for so many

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

    def views(self) -> dict[str, Any]:
        def characters() -> View:
            frame, fates = self.characters, FATES[: 1 + has_deaths(self.provenance)]
            deeds = self._dealt | {k: plain(k) for k in OF_HEALTH[:2] if f"mean_{k}" in frame}
            return (
                frame,
                f"Each character's fate {self.span}, and what they deal on average",
                {
                    "character": list(frame["character"]),
                    **{f"{fate}, %": percents(frame, f"p_{fate}") for fate in fates},
                    **{w: [f"{x:.1f}" for x in frame[f"mean_{k}"]] for k, w in deeds.items()},
                },
            )

        def resources() -> View:
            frame = self.resources
            return (
                frame,
                f"Averages for each fight alone, among the {Words(self).trial}s that reach it",
                {
                    "character": list(frame["character"]),
                    "reached": [*map(whole_percent, frame["p_reached"])],
                    **{plain(field_of(c)): summaries.means(frame, c) for c in self.spending},
                },
            )

        def state() -> View:
            about = (
                f"Each character's state {self.span}: spending adds up, and the rest is as it ends"
            )
            return state_view(self.characters, "character", self._own_columns, about)

        return {
            "characters": characters,
            **({"resources": resources} if self.spending else {}),
            **({"state": state} if self._own_columns else {}),
        }

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        frame = self.frame
        return f"The party's {Words(self).trial}, from its start to the end of each fight", {
            **{f"{CHANCES[name]}, %": percents(frame, f"p_{name}") for name in self.chances},
            **(
                {"wins against plain foes, %": percents(frame, f"p_win{PLAIN_FOES}")}
                if f"p_win{PLAIN_FOES}" in frame
                else {}
            ),
            "fall": summaries.means(frame, "mean_casualties"),
            **(
                {"die": summaries.means(frame, "mean_deaths")}
                if "any_death" in self.chances
                else {}
            ),
            "seconds": summaries.means(frame, "mean_seconds"),
            self._dealt["rounds"]: summaries.means(frame, "mean_rounds"),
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


def plan(
    translator: Translator, scenario: Scenario, draw: Draw | None = None, **own: Any
) -> PlannedCase:
    if scenario.scene.dodge:
        raise InputError("A fighter who dodges does not attack, so an encounter has no dodge.")
    fights = fights_of(own)
    play = Play.of(own, translator.system)
    sides = [_sides(each, number, scenario, draw, play) for number, each in enumerate(fights, 1)]
    translator = translator.suited_to(*uses([each for side in chain(*sides) for each in side]))
    sides = [(_tending(translator, party), _tending(translator, foes)) for party, foes in sides]
    everyone, has_morale = (
        [each for side in chain(*sides) for each in side],
        translator.system.hooks.holds,
    )
    clock, ruled = translator.clock, _rulings(own)
    throwing = Throwing(ruled["throw_m"], ruled["grenade_near_m"], ruled["grenade_far_m"])
    arming, played = Arming(translator, ceil(own["max_seconds"] / clock.tick_s), throwing), []
    for number, (party, foes) in enumerate(sides):
        following = own["night"].fights[number : number + 2][-1]
        care = care_in(translator, own["care"] or following.care)
        morale = fights[number].morale if own["morale"] is None else own["morale"]
        fight = arming.fight(
            party,
            foes,
            morale=bool(morale and has_morale),
            draw=ruled["draw_actions"],
            safe=round(100 * throwing.far_m),
            care=care,
            care_ticks=care_ticks(
                care or max(each.tends for each in party), own["delay_s"], clock.tick_s
            ),
            rest_ticks=int(60 * following.rest_minutes / clock.tick_s),
            rest_s=int(60 * following.rest_minutes),
        )
        played.append(fight)
    recovery = int(RECOVERY_S / clock.tick_s)
    job = cast_job(
        translator.system,
        NIGHT,
        played,
        round_ticks=clock.ticks,
        recovery_ticks=recovery,
        rolls_stats=own["night"].rolled if own["rolled"] is None else own["rolled"],
        **play.course(played),
    )
    leans_on = {
        "choice of weapon": any(each.weapons[SIDEARM] for each in everyone),
        "leaving when out of ammunition": any(any(each.stocks[:2]) for each in everyone),
        NO_MORALE: not has_morale and any(each.morale for each in fights),
        "old wounds": any(each.wounds for each in everyone),
    }
    house_rules = (
        *fighting_rules(arming, any(f.morale for f in played), any(e.surprised for e in everyone)),
        *care_rules(max(*(each.care for each in played), *(each.tends for each in everyone))),
        *(rule for rule in leans_on if leans_on[rule]),
    )
    columns = {"party": "; ".join(names(fights[0].party)), "foes": len(sides[-1][1])}
    columns |= clock_columns(translator, job) | caveat_column(arming.caveats)
    return PlannedCase(job, house_rules, columns)


def _tending(translator: Translator, side: list[Member]) -> list[Member]:
    """Nobody stops to give care that would do nothing."""
    return [each._replace(tends=care_in(translator, each.tends)) for each in side]


def fights_of(own: Values) -> list[Fight]:
    """Those that are played, with their gangs at the size asked for."""
    night: Night | None = own["night"]
    if night is None:
        raise InputError("An encounter needs its file. Give it as the option night.")
    last, gang, gang_in = own["fight"] or len(night.fights), own["gang"], own["gang_in"]
    if max(last, gang_in or 1) > len(night.fights):
        raise NotCovered(f"this night ends with fight {len(night.fights)}")
    fights = [
        each._replace(foes=tuple(resized(each.foes, gang)))
        if gang and gang_in in (None, number)
        else each
        for number, each in enumerate(night.fights[:last], 1)
    ]
    if any(len(members(each.party + each.foes)) > MAX_FIGHTERS for each in fights):
        raise NotCovered(f"over {MAX_FIGHTERS} fighters")
    return fights


def _rulings(own: Values) -> Values:
    return {
        name: usual if own[name] is None else own[name] for name, usual in ENCOUNTER_RULINGS.items()
    }


def _sides(fight: Fight, number: int, scenario: Scenario, draw: Draw | None, play: Play) -> Sides:
    """The shooter and the target stand in for each average fighter on their side."""
    asked = {name: getattr(scenario.scene, name) for name in scenario.stated}

    def side(
        groups: Sequence[Group], first: int, stand_in: Fighter, **fixed: Any
    ) -> Iterator[Member]:
        for position, group in enumerate(members(groups), first):
            fighter = stand_in if group.fighter.name == "average" else group.fighter
            group = group._replace(fighter=draw(fighter, position) if draw else fighter, **fixed)
            stated = {key: getattr(group, key) for key in Group._fields if key in SCENE}
            stated = {key: value for key, value in stated.items() if value is not None} | asked
            scene = Scene(**{"light": fight.light, **stated})
            member = _member(group, scene if first else scene._replace(range_m=group.range_m))
            yield member._replace(
                targeting=group.targeting or play.targeting(first > 0, "nearest"),
                freedom=play.freedom(first > 0, stated),
            )

    gear: dict[str, Any] = {} if scenario.weapon == OWN["weapon"] else {"weapon": scenario.weapon}
    gear |= {} if scenario.armour == (OWN["armour"],) else {"armour": scenario.armour}
    party = side(fight.party, 0, scenario.shooter, **gear)
    return [*party], [*side(fight.foes, number * MAX_FIGHTERS, scenario.target)]


def _member(group: Group, scene: Scene) -> Member:
    return Member(
        fighter=group.fighter,
        armour=group.armour,
        weapons=(group.weapon, group.sidearm, group.grenade),
        stocks=(group.ammunition, group.sidearm_ammunition, group.grenades),
        scene=consistent(scene),
        barrier=group.cover_material,
        targeting="nearest",
        holstered=group.holstered,
        cover_near=group.cover_nearby,
        surprised=group.surprised,
        arrives=group.arrives,
        tends=group.first_aid,
        wounds=group.wounds,
        wounded_by=group.wounded_by if group.wounds else None,
    )


def with_draw(draw: Draw, scenario: Scenario, own: Values) -> tuple[Scenario, Values]:
    return scenario, {**own, "draw": draw}


def rosters(scenario: Scenario, own: Values) -> Rosters:
    def side(groups: Sequence[Group], armed: list[Member]) -> list[Participant]:
        pairs = zip(members(groups), armed, strict=True)
        return [Participant(group.name, e.fighter, e.weapons, e.armour) for group, e in pairs]

    sides = (
        (each, _sides(each, 1, scenario, None, Play((PLAIN, PLAIN)))) for each in fights_of(own)
    )
    roles = "average", "average"  # as its tables call them
    return [told_apart(side(f.party, a), side(f.foes, b), roles) for f, (a, b) in sides]


def ending(trial: Ending) -> str:
    measures, fights = trial.measures, trial.job.plan.fights
    fight = f"fight {trial.fight} of {len(fights)}" if fights[1:] else "the fight"
    outcome = {
        "win": f"the party wins {'every fight' if fights[1:] else fight}",
        "loss": f"the party loses {fight}",
        "both down": f"both sides fall in {fight}",
        "time out": f"time runs out in {fight}",
        "tie": f"{fight} is tied",
    }[measures["result"]]
    said = [outcome + " on points" * trial.is_on_points]
    fates: dict[str, list[str]] = {}
    for place, name in enumerate(trial.names[: fights[0].party], 1):
        if measures[f"character_{place}_falls"] == "yes":
            is_dead = measures[f"character_{place}_dies"] == "yes" and not trial.is_on_points
            fates.setdefault("Dead" if is_dead else "Fell", []).append(name)
    return ". ".join([*said, *(f"{fate}: {series(who)}" for fate, who in fates.items())])


STUDY = StudySpec(
    Encounters,
    plan,
    "win",
    {"party": str, "foes": int, **COLUMNS},
    {"trials": 100_000, "weapon": "own", "armour": "own", "care": None, "morale": None},
    takes=(*ENCOUNTERS, *PLAYING, "morale", "care", "delay_s", "max_seconds", "rolled"),
    refuses=("dodge", "exact"),
    headline=("result", "deaths", "wipe"),
    cast=with_draw,
    wearer="shooter",
    scene_keys=(),
    rosters=rosters,
    ending=ending,
)


@command(Encounters, shared=STUDY.offered, arguments=("night",))
def encounter(night: str | Path | dict[str, Any] | list[Any], **options: Any) -> Encounters:
    """A party against one gang after another: who wins, falls and dies.

    It gives the party's chance of winning, of a death and of a wipe, up to the end of each fight.
    Where the foes play well, a second and smaller run gives the same against plain foes, in the
    columns that end in `_plain_foes`.

    `night` is a TOML file, or a dictionary of its keys. An option such as `range_m` or `care`
    outranks the file, in every fight. `weapon` and `armour` replace those of all the party.
    `.characters` has each character's fate. In a game file, `.resources` has what each deals,
    spends and has left in each fight.

    Example:
        >>> night = {"party": ["2 x soldier, M14"], "fight": [{"foes": ["3 x thug, 9mm"]}]}
        >>> encounter(night, gang=[2, 4, 6], system="dkon", trials=10_000).frame
    """
    question = ask({**options, "night": night}, "encounter", warn=False)
    if question.axes["fight"] == [None]:
        most = max(len(each.fights) for each in question.axes["night"])
        question = replace(question, axes={**question.axes, "fight": [*range(1, most + 1)]})
    result = cast(Encounters, answer(question))
    return _with_plain_foes(result, question) if _foes_have_tactics(result, question) else result


def _foes_have_tactics(result: Encounters, question: Question) -> bool:
    """And did they get them by default? Whom to attack is a choice in any game."""
    if question.axes["foe_play"] != [None] or {*question.axes["play"]} - {None, "good"}:
        return False
    if result.covered.empty:
        return False
    has_targets = any(len(members(night.fights[0].party)) > 1 for night in question.axes["night"])
    return has_targets or any(each.tactics or each.hooks.choices for each in question.systems)


def _with_plain_foes(result: Encounters, question: Question) -> Encounters:
    """Few game masters play their gangs as well as the foes here are played."""
    run = question.run._replace(trials=ceil(question.run.trials / PLAIN_FOES_SHARE))
    second = answer(replace(question, axes={**question.axes, "foe_play": ["plain"]}, run=run))
    cells = result.cells.copy()
    columns: dict[str, Any] = {"trials": second.cells["trials"], **second.figures(*result.chances)}
    for name, values in columns.items():
        name = re.sub(r"(_lo|_hi|)$", rf"{PLAIN_FOES}\1", name, count=1)
        cells.insert(list(cells).index("house_rules"), name, values)
    provenance = result.provenance
    if policies := second.provenance.get("policies"):
        provenance["policies"] = provenance.get("policies", {}) | policies
    return Encounters(cells, result.counts, provenance)
