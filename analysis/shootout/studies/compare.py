"""The study `compare`: what one attack does to a fresh target, in every system."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import replace
from functools import cached_property, lru_cache
from typing import Any, cast

import numpy as np
import pandas as pd

from shootout.catalogue import Armour, Weapon
from shootout.catalogue.scenario import Scenario
from shootout.combat.attack import ATTACK
from shootout.combat.manners import at_its_best, translated
from shootout.combat.passive import passive_job, salvo
from shootout.combat.translating import Translator
from shootout.game.preparing import ATTACK_ROLL
from shootout.game.system import System
from shootout.notes import Level, NoteKind
from shootout.options import ONE, SCENE, WEEK_S, option
from shootout.results.grid import OWN_GAME, THE_BOOKS
from shootout.results.intervals import share
from shootout.results.metric import Metric, by_name
from shootout.results.result import Result
from shootout.results.tables import percents
from shootout.results.words import Quantity, Words
from shootout.results.words.comparing import leader, stating
from shootout.results.words.terms import PER_HIT, counted, term, whole_percent
from shootout.studies.answer import answer
from shootout.studies.case import caveat_column
from shootout.studies.play import ONE_SIDED_PLAY, Play
from shootout.studies.question import Question, ask
from shootout.studies.registry import PlannedCase, StudySpec, study_named
from shootout.studies.signatures import command
from shootout.studies.telling import Ending

EVENTS = "hit", "harm", "stun", "down", "kill", "fatal", "disable"
NESTED = EVENTS[:5]
LATER = "later"  # the measure of who is up, out or dead at `out_after_s`
AT_THE_TIME = "time_1"  # the aftermath's measure


RIVALS = {"down": "targets dropped", "kill": "outright kills", "fatal": "deaths if untreated"}
OUT_UNSOLVED = NoteKind(
    "out_unsolved",
    Level.WARNING,
    "Where 'out' is blank, there are too many states to solve exactly: simulate it.",
)


class AttackWords(Words):
    @property
    def trial(self) -> str:
        return "hit" if self.shared.get("given_hit") else "attack"

    @cached_property
    def leads_per_hit(self) -> bool:  # type: ignore[override]
        """Games are not set against each other on an attack roll of ours, unless the roll is
        what was asked about."""
        if not isinstance(self.answer, Comparison) or {"range_m", "shooter"} & {*self.varied}:
            return False
        has_both = f"p_down{PER_HIT}" in self.answer.frame and len(self.systems) > 1
        return has_both and bool(self.answer.leaning_on(ATTACK_ROLL))


class Comparison(Result):
    study = "compare"
    heading = "What one attack does"
    words_class = AttackWords
    # A quirk of a book's wounds decides one attack. Our own rulings only adjust it.
    deciding_quirks = OWN_GAME, THE_BOOKS
    charts = (
        "stacks.outcomes",
        "curves.by_range",
        "distribution.distribution",
        "heat.heat_map",
        "body.body_map",
        "changes.armour_gain",
        "ladder.armour_ladder",
    )

    def quantity(self, words: Words, measure: str | None = None) -> Quantity:
        usual = "down" if self.out_after_s is None else "out"
        return super().quantity(words, measure or usual + PER_HIT * words.leads_per_hit)

    def found(self, words: Words, quantity: Quantity) -> Iterator[str]:
        """Which game and which weapon lead, where that is sure, and the figures."""
        rows = self.covered
        if rows[quantity.column].isna().all():
            yield from super().found(words, quantity)
            return
        game = leader(words, rows, quantity)
        if game and words.varied:
            yield f"{words.game(game)} gives the highest {quantity.term.words}"
            yield stating(words, rows, quantity, "it")
        else:
            yield stating(words, rows, quantity)
        yield from self._other_leaders(words, quantity, game)
        is_named = not words.systems[1:] or "weapon" not in words.varied
        if not is_named and (weapon := leader(words, rows, quantity, "weapon")):
            yield f"no weapon here does better than the {words.name(weapon)}, in any game"

    def _other_leaders(self, words: Words, quantity: Quantity, first: str | None) -> Iterator[str]:
        """The game that drops the most targets need not kill the most."""
        event, per, _ = quantity.column.removeprefix("p_").partition(PER_HIT)
        leads: dict[str, list[str]] = {}
        for rival, deed in RIVALS.items() if event in (*RIVALS, "out") else ():
            game = leader(words, self.covered, words.quantity(rival + per))
            if game not in (None, first):
                leads.setdefault(game, []).append(deed)
        each = (
            f"{words.game(game)} {'' if place else 'leads '}on {' and on '.join(deeds)}"
            for place, (game, deeds) in enumerate(leads.items())
        )
        if leads:
            yield "but " * bool(first) + ", and ".join(each)

    @property
    def per_hit(self) -> bool:
        return "given_hit" in self.cells and bool(self.cells["given_hit"].all())

    @property
    def out_after_s(self) -> float | None:
        """When `p_out` is read, if it was asked for."""
        seconds: float | None = self.provenance["question"].get("out_after_s")
        return seconds

    @property
    def outcomes(self) -> pd.DataFrame:
        """Miss, unhurt, hurt, stunned, down or dead: each attack has one."""
        return self.distribution("outcome")

    @staticmethod
    def metrics(options: Mapping[str, Any]) -> dict[str, Metric]:
        later = [] if options.get("out_after_s") is None else [Metric("out", LATER, ">=", 1)]
        return by_name(
            *(Metric(event, "outcome", ">=", least) for least, event in enumerate(NESTED, 1)),
            *(Metric(event, event, "=", 1) for event in ("fatal", "disable")),
            *later,
        )

    def columns(self) -> dict[str, Any]:
        columns, metrics = super().columns(), self.metrics(self.provenance["question"])
        if self._has_both():
            hits = self.passing(metrics.pop("hit"))
            hits[hits == 0] = np.nan
            trials = np.nan_to_num(hits).astype(np.int64) * (not self.exact)
            for name, metric in metrics.items():
                count = np.minimum(self.passing(metric), hits) / (hits if self.exact else 1)
                columns |= share(f"p_{name}{PER_HIT}", count, trials, self.worth)
        return columns

    def _has_both(self) -> bool:
        """Figures per hit as well as per attack: for several games, and a plain roll to hit."""
        asked, rolls = self.provenance["question"], (o for o in SCENE.values() if o.of_the_roll)
        plain = all(asked.get(each.name, [each.default]) == [each.default] for each in rolls)
        stated = "given_hit" in asked or "sweep" in self.provenance
        return plain and not stated and len(asked["system"]) > 1 and not self._repeats()

    def _repeats(self) -> bool:
        """A game file's weapon may strike several times in one attack."""
        hits, systems = self.rows("hits"), self.provenance["systems"]
        several = self.cells["system"].iloc[hits.loc[hits["value"] > 1, "cell"]].unique()
        return not all(systems[name].get("origin", {}).get("guns", True) for name in several)

    def chief(self) -> list[str]:
        events = ["down", "kill", "fatal", *([] if self.out_after_s is None else ["out"])]
        if Words(self).leads_per_hit:
            return [*(event + PER_HIT for event in events), "down"]
        return ["harm" if self.per_hit else "hit", *events]

    def notes(self) -> list[str]:
        is_blank = "p_out" in self.frame and self.covered["p_out"].isna().any()
        return [*[OUT_UNSOLVED()] * bool(is_blank), *super().notes()]

    def shown(self) -> tuple[str, dict[str, list[str]]]:
        first = [name for name in self.chief() if name.endswith(PER_HIT)]
        events = [*first, *EVENTS[self.per_hit :], *([] if self.out_after_s is None else ["out"])]
        columns = {
            term(e, self.out_after_s).heading: percents(self.frame, f"p_{e}") for e in events
        }
        if "rounds" in self.cells and ("burst" in self.cells or (self.cells["rounds"] > 1).any()):
            columns["rounds"] = ["" if pd.isna(n) else f"{n:.0f}" for n in self.cells["rounds"]]
        if "coverage" in self.cells and self.cells["coverage"].any():
            shares = self.cells["coverage"]
            columns["armoured"] = ["" if pd.isna(p) else whole_percent(p)[:-1] for p in shares]
        whole = "hits, and then of attacks," if first else "hits" if self.per_hit else "attacks"
        return f"Per cent of {whole} on a fresh target", columns


def plan(
    translator: Translator, scenario: Scenario, then: Sequence[Weapon] | None = None, **own: Any
) -> PlannedCase:
    translator = translator.suited_to(*salvo(scenario, then))
    play = Play.of(own, translator.system, "plain")
    scenario = at_its_best(translator, scenario, play.freedom(0, scenario.stated))
    rounds, house_rules, caveats, attacks = 0, tuple[str, ...](), list[str](), []
    for each in salvo(scenario, then):
        attacks.append(made := translated(translator, each))
        rounds += made.attack.rounds
        house_rules += made.house_rules
        caveats += translator.caveats(each, made.attack)
    first, scene = attacks[0], scenario.scene
    job = passive_job(translator, ATTACK, scenario, first, then=then or (), **play.alone(first))
    placed = scene.aim_at or scenario.target.vehicle
    coverage = None if placed else _coverage(job.system, scenario.armour, scene.location)
    columns = {"rounds": rounds, "coverage": coverage, **caveat_column(caveats)}
    return PlannedCase(job, house_rules, columns)


@lru_cache(maxsize=1024)
def _coverage(system: System, armour: tuple[Armour, ...], location: str | None) -> float:
    """The share of hits that land on the armour."""
    shares = {location: 1.0} if location else system.coverage(system.rules)
    covered = {region for layer in armour for region in layer.covers}
    return sum((share for region, share in shares.items() if region in covered), 0.0)


def _with_later(now: Result, question: Question, seconds: float) -> Comparison:
    """Adds who is still out, from the aftermath of the same attacks."""
    unaided = {name: [each.default] for name, each in study_named("aftermath").own.items()}
    axes = {**unaided, **question.axes, "after": ["attack"], "times_s": [(seconds,)]}
    later = answer(replace(question, study=study_named("aftermath"), axes=axes))

    covered = now.cells["not_covered"].isna().to_numpy()
    rows = later.rows(AT_THE_TIME)
    counts = pd.concat([now.counts, rows[covered[rows["cell"]]].assign(measure=LATER)])
    counts = counts.astype({"measure": "category"}).sort_values("cell", kind="stable")

    cells = now.cells.copy()
    for name, values in (("out_after_s", seconds), ("clock", later.cells.get("clock"))):
        cells.insert(list(cells).index("house_rules"), name, values)
    if "effective_trials" in cells and "effective_trials" in later.cells:
        worths = cells["effective_trials"], later.cells["effective_trials"]
        cells["effective_trials"] = np.minimum(*worths)  # so that every interval is wide enough

    provenance, its = now.provenance, later.provenance
    provenance["question"]["out_after_s"] = seconds
    provenance["notes"] = its["notes"]  # it reads all that the attack does, and more
    for system, measures in provenance["measures"].items():
        if system in its["measures"]:
            measures[LATER] = its["measures"][system][AT_THE_TIME]
    if "cut_off" in its:
        provenance["cut_off"] = max(its["cut_off"], provenance.get("cut_off", 0.0))
    return Comparison(cells, counts.reset_index(drop=True), provenance)


COLUMNS = {"rounds": int, "coverage": float, "caveats": str}


def ending(trial: Ending) -> str:
    measures, (shooter, target) = trial.measures, trial.names
    if measures["outcome"] == "miss":
        return f"{shooter} misses"
    hits = counted(str(measures["hits"]), "hits")
    is_disabled = measures["disable"] == "yes" and measures["outcome"] not in ("down", "dead")
    state = measures["outcome"] + " and disabled" * is_disabled
    is_dying = measures["fatal"] == "yes" and measures["outcome"] != "dead"
    return f"after {hits}, {target} is {state}{', and dies if nobody helps' * is_dying}"


STUDY = StudySpec(
    Comparison,
    plan,
    "down",
    COLUMNS,
    takes=(*ONE_SIDED_PLAY, "then"),
    is_one_attack=True,
    ending=ending,
    analysis_trials=100_000,
)


OUT_AFTER = option(
    "out_after_s",
    None,
    "Also give who is still unconscious, helpless or dead so many seconds later, if nobody helps.",
    0.0,
    WEEK_S,
    **ONE,
)


@command(Comparison, [OUT_AFTER], STUDY.offered, explorer="One attack")
def compare(*, out_after_s: float | None = None, **options: Any) -> Comparison:
    """What one attack does, in each system.

    It gives the chance that the attack hits, harms, stuns, downs, kills, is fatal or disables.

    Example:
        >>> compare(weapon=[".44 Magnum", "7.62x39mm"], armour=["none", "kevlar vest"]).frame
    """
    question = ask(options, warn=False)  # the result's notes will say it
    now = cast(Comparison, answer(question))
    return now if out_after_s is None else _with_later(now, question, out_after_s)
