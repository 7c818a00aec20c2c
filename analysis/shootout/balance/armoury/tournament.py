"""Everyone against everyone: how strong each entry is, and which a player would ever pick."""

from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np
import pandas as pd

from shootout.balance.armoury import ratings
from shootout.balance.armoury.arena import Advance, Arena, Layers, Table, name_of
from shootout.balance.armoury.finding import ListFinding
from shootout.balance.armoury.listing import (
    ALL_MEET,
    OF,
    OF_DUELS,
    OPPONENTS,
    Armoury,
    ask_of_list,
    pairings,
)
from shootout.balance.figures import MAX_PAIRS, columns
from shootout.notes import Level, NoteKind
from shootout.options import GROUP_BY
from shootout.results.intervals import Floats
from shootout.results.tables import percents, plus_minus
from shootout.results.words import Quantity, Words
from shootout.results.words.terms import series, whole_percent
from shootout.studies.progress import progress
from shootout.studies.signatures import command

FINALISTS, FINALISTS_A_SITUATION = 20, 5
PICKED = 0.005
OVERALL = "all situations"
TERMS = (
    "A lead of 400 in rating is odds of ten to one. 'Picked' is how often a player who picks well, "
    "knowing the situation, takes it against another such player. Its niche is the situation in "
    "which it is picked most. Prices play no part."
)

SAMPLED = NoteKind(
    "sampled",
    Level.DETAIL,
    "In a list of over {most}, each entry meets {opponents} others, drawn at random. Ratings stand "
    "in for the other duels, and the intervals allow for that.",
)
NO_CIRCLE = "There is no sure circle of counters, in which each of three beats the next."
CIRCLES = NoteKind(
    "circles",
    Level.DECISIVE,
    "Circles of counters in {game}: {count:,}. In the clearest, {first} beats {second}, which "
    "beats {third}, which beats {first} ({situation}).",
)


class Tournament(ListFinding):
    study = "tournament"
    answers = ("win rate, %",)
    heading = "Everyone against everyone"
    has_fixed_rows = True
    charts = ("armoury.standings",)
    spare = ("rating",)
    titles = {
        "situations": "In each situation.",
        "pairs": "Against each opponent, over all the situations.",
        "circles": "Circles of counters: the first beats the second, which beats the third, which "
        "beats the first.",
    }

    def verdicts(self, words: Words, quantity: Quantity) -> Iterator[str]:
        games, firsts, counts = self.decided(words), [], []
        for game, own in games:
            best = own.iloc[own["win_rate"].argmax()]
            level = (own["tier"] == best["tier"]) & (own["win_rate_hi"] >= best["win_rate_lo"])
            close = ", but too close to call" * int(level.sum() > 1)
            rate = whole_percent(best["win_rate"])
            firsts.append(f"{words.name(best['name'])} in {game} ({rate}{close})")
            counts.append(f"{' to '.join(map(str, dict.fromkeys(_used(own))))} of the {len(own)}")
            counts[-1] += f" in {game}" * bool(games[1:])
        lead = "is furthest ahead of its rivals" if self.group_by else "wins most"
        yield f"the {self.entry_type} that {lead} is {series(firsts)}"
        is_open = any(least < most for least, most in (_used(own) for _, own in games))
        doubt = ", and more trials may narrow that" * is_open
        yield f"players who pick well would use {series(counts)}{doubt}"

    def laid_out(self, words: Words) -> pd.DataFrame:
        frame = self.frame
        figures: dict[str, Any] = {
            "win rate, %": percents(frame, "win_rate"),
            "rating": [*map(plus_minus, frame["rating"], frame["rating_hi"] - frame["rating"])],
            "picked, %": [whole_percent(share)[:-1] for share in frame["pick_share"]],
            "niche": frame["niche"],
        }
        return self.trimmed(words, frame[["system", "tier", self.entry_type]].assign(**figures))


def _used(entries: pd.DataFrame) -> tuple[int, int]:
    """How many are picked whatever the luck of the dice, and how many may be."""
    is_picked = entries["niche"] != "none"
    surely = (is_picked & (entries["pick_share_lo"] > 0)).groupby(entries["tier"]).sum()
    return int(surely.clip(lower=1).sum()), int((is_picked | (entries["pick_share_hi"] > 0)).sum())


class Field(NamedTuple):
    """The entries that compete, in one system and tier."""

    arena: Arena
    tier: str
    entries: list[Layers]

    @property
    def names(self) -> list[str]:
        return [*map(name_of, self.entries)]

    def wanted(self) -> Any:
        pairs = pairings(self.names, self.arena.how.seed)
        return np.repeat(pairs[:, :, None], len(self.arena.usual), axis=2)

    def play(self, advance: Advance, wanted: Any = None) -> Table:
        wanted = self.wanted() if wanted is None else wanted
        return self.arena.table(self.entries, wanted, self.arena.how.trials, advance)


def fields_of(armoury: Armoury) -> list[Field]:
    return [
        Field(arena, tier, [arena.entries[place] for place in places])
        for arena in armoury.arenas
        for tier, places in armoury.fields(arena.entries).items()
    ]


def played(fields: Sequence[Field], show: bool) -> list[Table]:
    with progress(sum(each.wanted().sum() // 2 for each in fields), "match-ups", show) as advance:
        return [field.arena.rest_on(field.play(advance)) for field in fields]


def overall(table: Table) -> tuple[Floats, Floats]:
    """Each pair's score over all the situations, and its variance."""
    return table.score.mean(axis=2), table.variance.mean(axis=2) / table.score.shape[2]


def standings(field: Field, table: Table) -> pd.DataFrame:
    keys = {"system": field.arena.system, "tier": field.tier, field.arena.of: field.names}
    rates, rating = ratings.win_rates(*overall(table)), ratings.ratings(*overall(table))
    return pd.DataFrame(keys | columns("win_rate", rates) | columns("rating", rating))


def sampling(fields: Sequence[Field]) -> list[str]:
    is_long = any(len(field.entries) > ALL_MEET for field in fields)
    return [SAMPLED(most=ALL_MEET, opponents=OPPONENTS)] if is_long else []


@command(Tournament, (OF, GROUP_BY), OF_DUELS)
def tournament(*, of: str | None = None, group_by: str | None = None, **options: Any) -> Tournament:
    """Each weapon, armour or fighter duels every other: win rates, ratings, niches and picks.

    Every mix of the listed ranges, armours and so on is a situation. Unless you list them, weapons
    meet at 2, 10 and 30 m, with and without a vest, and armours at 10 m against three guns.
    Fighters meet at those ranges with their own gear, and `shooter` selects them.
    `details` has the figures by "situations" and by "pairs", and any "circles" of counters.

    Example:
        >>> tournament(weapon="kind:shotgun", system="dkon", trials=200).frame
    """
    question, of = ask_of_list(options, of)
    armoury = Armoury("tournament", question, of, group_by)
    fields = fields_of(armoury)
    tables = played(fields, question.run.progress)
    parts = [_tables(armoury, *each) for each in zip(fields, tables, strict=True)]
    frame, *rest = (pd.concat(each, ignore_index=True) for each in zip(*parts, strict=True))
    details = dict(zip(("situations", "pairs", "circles"), rest, strict=True))
    details = {name: each.head(MAX_PAIRS) for name, each in details.items()}
    armoury.analysis.note_what_has_no_effect()
    notes = [*_circles(details["circles"], armoury), TERMS, *sampling(fields)]
    return armoury.finding(Tournament, frame, notes, {"group_by": armoury.group_by}, details)


def _tables(armoury: Armoury, field: Field, table: Table) -> tuple[pd.DataFrame, ...]:
    frame, names, seed = standings(field, table), np.array(field.names), field.arena.how.seed
    keys = {"system": field.arena.system, "tier": field.tier}
    labels = [armoury.label(each) for each in field.arena.situations]
    slices = [(table.score[:, :, s], table.variance[:, :, s]) for s in field.arena.usual]
    rates = np.array([ratings.win_rates(*each) for each in slices])
    final, finalists = _final(field, table, frame["win_rate"].to_numpy(), rates[:, 0])
    shares = np.zeros((len(slices) + 1, 3, len(names)))
    for share, s in zip(shares, field.arena.usual, strict=False):
        share[:, finalists] = ratings.picks(final.score[:, :, s], final.variance[:, :, s], seed)
    shares[-1][:, finalists] = ratings.picks(*overall(final), seed)
    *_, blind = shares[:, 0]
    shares = shares[:-1]
    niches = np.array(labels)[np.lexsort((rates[:, 0], shares[:, 0]), axis=0)[-1]]
    frame = frame.assign(
        **columns("pick_share", shares.mean(axis=0).round(4)),
        blind_pick_share=blind,
        niche=np.where(shares[:, 0].max(axis=0) > PICKED, niches, "none"),
        best_in=np.array(labels)[rates[:, 0].argmax(axis=0)],
    )
    situations = [
        pd.DataFrame(keys | {field.arena.of: names, "situation": label}).assign(
            **columns("win_rate", rate), **columns("pick_share", share)
        )
        for label, rate, share in zip(labels, rates, shares, strict=True)
    ]
    score, variance = overall(table)
    a, b = np.nonzero(~np.isnan(score))
    pairs = pd.DataFrame(keys | {field.arena.of: names[a], "opponent": names[b]}).assign(
        **columns("win_rate", ratings.share_of(score[a, b].round(6), variance[a, b]))
    )
    every = dict(zip(labels, slices, strict=True))
    every |= {OVERALL: (score, variance)} if labels[1:] else {}
    rings = [
        (*keys.values(), label, *names[[*ring]], each[0][ring, np.roll(ring, -1)].min())
        for label, each in every.items()
        for ring in ratings.circles(*each)
    ]
    headings = [*keys, "situation", "first", "second", "third", "least_win_rate"]
    circles = pd.DataFrame(rings, columns=headings)
    circles = circles.sort_values("least_win_rate", ascending=False, kind="stable")
    frame = frame.sort_values("win_rate", ascending=False, kind="stable")
    return frame, pd.concat(situations), pairs, circles


def _final(field: Field, table: Table, rates: Floats, by_situation: Floats) -> tuple[Table, Any]:
    """Picks need every pair, so the best of a long list all meet. Gives their places too."""
    if len(rates) <= ALL_MEET:
        return table, slice(None)
    best = np.argsort(-by_situation, kind="stable")[:, :FINALISTS_A_SITUATION].T.ravel()
    places = [*dict.fromkeys([*np.argsort(-rates, kind="stable")[:FINALISTS], *best])][:ALL_MEET]
    final = field._replace(entries=[field.entries[place] for place in places])
    return final.play(lambda done: None), places


def _circles(circles: pd.DataFrame, armoury: Armoury) -> Iterator[str]:
    if circles.empty:
        yield NO_CIRCLE
    for system, own in circles.groupby("system", sort=False):
        row = own.iloc[own["least_win_rate"].argmax()]
        clearest = {name: row[name] for name in ("first", "second", "third", "situation")}
        yield CIRCLES(game=armoury.analysis.game(system), count=len(own), **clearest)
