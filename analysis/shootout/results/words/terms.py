"""One word for each outcome, measure, option and stat, for a reader who has not seen our names."""

import re
from collections.abc import Iterable, Mapping
from math import ceil, floor, isnan, log10
from typing import Any, NamedTuple

from shootout import errors
from shootout.results.tables import key_text, rounded_percent
from shootout.systems import registry

OUTCOMES = {
    "miss": "Missed",
    "unhurt": "Unhurt",
    "hurt": "Wounded",
    "stunned": "Stunned",
    "down": "Knocked out",
    "dead": "Killed",
}
DROP = "To drop someone is to knock them out, leave them helpless or kill them."
OUT = "To be out is to be unconscious, helpless or dead."


class Term(NamedTuple):
    heading: str  # of a column
    words: str  # follows "the"
    definition: str = ""


class Quantity(NamedTuple):
    """A column of a frame, in words."""

    column: str
    term: Term
    is_chance: bool
    unit: str = ""  # of an amount

    def text(self, figure: float) -> str:
        return whole_percent(figure) if self.is_chance else amount(figure)

    def spoken(self, row: Any) -> str:
        """A row's figure, in a sentence. Near 0% or 100%, it claims no more than its interval."""
        figure = row[self.column]
        low, high = (round(100 * row.get(self.column + end, figure), 6) for end in ("_lo", "_hi"))
        text, is_sampled = self.text(figure), high > low
        if text == "<1%" or (text == "0%" and is_sampled):
            return f"under {max(ceil(high), 1) if is_sampled else 1}%"
        if text == ">99%" or (text == "100%" and is_sampled):
            return f"over {min(floor(low), 99) if is_sampled else 99}%"
        return text

    def change(self, by: float) -> str:
        """The size of a difference."""
        size = abs(100 * by if self.is_chance else by)
        return (
            f"{size:.0f}" if size >= 9.5 else f"{size:.2g}" if size >= 0.01 or not size else "<0.01"
        )

    @property
    def points(self) -> str:
        return " points" if self.is_chance else ""

    def averaged(self, how: str = "average") -> "Quantity":
        heading, words, definition = self.term
        return self._replace(
            term=Term(f"{how} {heading}", f"{how} {words}", definition), unit=heading
        )


class Gap(NamedTuple):
    """Why a case has no figure."""

    short: str  # in the figure's place
    long: str  # follows "since"


NO_RULE = Gap("no rule", "the game has no rule or stats for it")
TOO_BIG = Gap("not worked out", "it is too big to solve exactly")
TOO_FAR = Gap("out of range", "the target is out of range")
GAPS = {errors.UNSOLVED.code: TOO_BIG, errors.OUT_OF_RANGE.code: TOO_FAR}
PER_HIT = "_per_hit"  # ends the name of a chance among the attacks that hit

MEASURES = {
    "hit": Term("hits", "chance to hit"),
    "harm": Term("wounds", "chance to wound"),
    "stun": Term("stuns", "chance to stun or worse", "A stunned target loses their next action."),
    "down": Term("drops", "chance to drop the target", DROP),
    "kill": Term("kills", "chance to kill outright"),
    "fatal": Term("dies untreated", "chance of death if untreated"),
    "disable": Term("disables", "chance to drop or cripple the target", DROP),
    "attacks": Term("attacks", "number of attacks"),
    "rounds": Term("rounds fired", "number of rounds fired"),
    "seconds": Term("seconds", "length in seconds"),
    "never": Term("never ends", "chance that the fight never ends"),
    "attacker_falls": Term("attacker falls", "chance that the attacker falls first"),
    "win": Term("wins", "shooter's chance to win"),
    "loss": Term("loses", "shooter's chance to lose"),
    "draw": Term("draws", "chance of a draw"),
    "tie": Term("ties", "chance of a tie on points"),
    "time_out": Term("time runs out", "chance that time runs out"),
    "survive": Term("all live", "chance that no shooter dies"),
    "shooter_casualties": Term("shooters dropped", "number of shooters dropped", DROP),
    "target_casualties": Term("targets dropped", "number of targets dropped", DROP),
    "shooter_deaths": Term("shooters die", "number of shooters who die"),
    "target_deaths": Term("targets die", "number of targets who die"),
    "dies": Term("dies", "chance of dying in the end"),
    "survives": Term("survives", "chance of surviving"),
    "days": Term("days to heal", "number of days to heal"),
    "body": Term("BODY", "BODY damage"),
    "dp": Term("damage points", "number of damage points"),
    "any_death": Term("death", "chance that a character dies"),
    "any_fall": Term("one falls", "chance that a character is dropped", DROP),
    "wipe": Term("wipe", "chance of a wipe", "A wipe leaves all the party down or dead."),
    "casualties": Term("fall", "number of characters dropped", DROP),
    "deaths": Term("die", "number of characters who die"),
    "foes_dropped": Term("foes dropped", "number of foes dropped", DROP),
}
SIGNS = {"<": "under", "<=": "at most", ">": "over", ">=": "at least", "=": "exactly"}
UNITS = {"m": "m", "s": "s", "kg": "kg", "g": "g", "mm": "mm", "mps": "m/s", "j": "J"}

# How each option's value is said. `...` stands for any other value, and an option that is not
# here is said as its name and value.
PHRASES: Mapping[str, Mapping[Any, str]] = {
    "target_weapon": {...: "against the {}"},
    "sides": {...: "{}"},
    "ally": {...: "{}"},
    "foe": {...: "against {}"},
    "night": {...: "{}"},
    "character": {...: "{}"},
    "fight": {None: "the whole night", ...: "up to fight {}"},
    "gang": {None: "the gang as listed", ...: "a gang of {}"},
    "gang_in": {None: "in every fight", ...: "resizing the gang in fight {}"},
    "range_m": {...: "at {} m"},
    "stance": {"snap": "snap shots", "aimed": "aimed shots", ...: "{} to fire"},
    "given_hit": {True: "per hit", False: "per attack"},
    "hit_chance": {None: "the usual attack roll", ...: "with a {} chance to hit"},
    "location": {None: "hit anywhere", ...: "hit in the {}"},
    "aim_at": {None: "no called shot", ...: "aiming at the {}"},
    "burst": {1: "single shots", ...: "in bursts of up to {}"},
    "double_fire": {True: "two shots an action", False: "one shot an action"},
    "tracers": {True: "with tracers", False: "without tracers"},
    "arc_m": {...: "sweeping {} m"},
    "suppress": {True: "with suppressing fire", False: "without suppressing fire"},
    "one_handed": {True: "fired one-handed", False: "fired with both hands"},
    "movement": {"still": "standing still", "walk": "walking", "run": "running"},
    "light": {"night": "at night", "dark": "in the dark", ...: "in {} light"},
    "cover": {"none": "in the open", "half": "half in cover", "most": "mostly in cover"},
    "dodge": {True: "target dodging", False: "target not dodging"},
    "target_speed_mps": {...: "target moving at {} m/s"},
    "target_load_kg": {...: "target carrying {} kg"},
    "confinement": {"open": "outdoors", "ceiling": "under a ceiling", "corridor": "in a corridor"},
    "near_miss_m": {None: "a direct hit", ...: "bursting {} m away"},
    "air": {"haze": "in haze", "thin fog": "in thin fog", "fog": "in fog", ...: "in {} air"},
    "shielding_kg_m2": {...: "behind {} kg a square metre"},
    "exposure_s": {None: "fully exposed", ...: "exposed for {} s"},
    "watching": {True: "watching the burst", False: "looking away"},
    "targeting": {
        None: "choosing targets",
        "spread": "spreading fire",
        "focus": "focusing fire",
        "random": "firing at random",
    },
    "rolled": {True: "with rolled hit points", ...: "with fixed hit points"},
    "morale": {True: "with morale", False: "without morale"},
    "surprise": {"none": "no surprise", ...: "the {}'s side has surprise"},
    "holstered": {
        "none": "with weapons drawn",
        "both": "with both sides holstered",
        ...: "with the {}'s side holstered",
    },
    "cover_nearby": {True: "with cover nearby", False: "with no cover nearby"},
    "play": {None: "with the usual play", ...: "with {} play"},
    "ally_play": {None: "with the allies' usual play", ...: "with {} play by the allies"},
    "foe_play": {None: "against the usual play", ...: "against {} play"},
    "after": {"attack": "after an attack", ...: "after a {}"},
    "care": {"none": "untreated", "first aid": "with first aid", "medic": "with a medic"},
    "delay_s": {...: "help after {} s"},
    "max_seconds": {...: "for up to {} s"},
    "until": {"down": "until dropped", "dead": "until killed", "disabled": "until disabled"},
    "max_attacks": {...: "for up to {} attacks"},
}


def term(measure: str, out_after_s: float | None = None) -> Term:
    """For a metric's name, such as down, out_15s or body>0."""
    if measure.endswith(PER_HIT):
        each = term(measure.removesuffix(PER_HIT), out_after_s)
        return each._replace(heading=f"{each.heading} per hit", words=f"{each.words} per hit")
    if measure == "out" and out_after_s is not None:
        measure = f"out_{out_after_s:g}s"
    if timed := re.fullmatch(r"(out|dead)_([\d.]+)s", measure):
        state, when = timed[1], f"after {duration(float(timed[2]))}"
        return Term(
            f"{state} {when}", f"chance of being {state} {when}", OUT if state == "out" else ""
        )
    if tested := re.fullmatch(r"(\w+) *([<>]=?|=) *(.+)", measure):
        what, test = term(tested[1]), f"{SIGNS[tested[2]]} {tested[3]}"
        return Term(f"{what.heading} {test}", f"chance that the {what.words} is {test}")
    if own := re.fullmatch(r"((?:character|shooter|target)_\d+)_(\w+)", measure):
        whose, field = map(plain, own.groups())
        return Term(f"{field} ({whose})", f"{field} for {whose}")
    return MEASURES.get(measure) or Term(plain(measure), plain(measure))


def plain(name: str) -> str:
    """A name of ours as words, with any unit at its end in brackets: mass_g is "mass (g)"."""
    *words, last = name.replace(".", "_").split("_")
    return " ".join([*words, f"({UNITS[last]})" if words and last in UNITS else last])


def stat_name(system: str, stat: str) -> str:
    """As the system's book has it, if that is short."""
    specs = (of_type.get(stat) for of_type in registry.specs().get(system, {}).values())
    about = next((spec.about for spec in specs if spec), "")
    return about if 0 < len(about) <= 32 else plain(stat)


def duration(seconds: float) -> str:
    for unit, length in (("h", 3600), ("min", 60)):
        if seconds >= length and seconds % length == 0:
            return f"{seconds / length:g} {unit}"
    return f"{seconds:g} s"


def whole_percent(chance: float) -> str:
    return rounded_percent(chance, 0)


def from_to(least: str, most: str) -> str:
    """Two figures as a span, or as one where that holds the other."""
    held = {(">99%", "100%"): least, ("0%", "<1%"): most, (least, least): least}
    return held.get((least, most), f"{least} to {most}")


def amount(value: float) -> str:
    return "never" if isnan(value) else f"{value:,.0f}" if abs(value) >= 100 else f"{value:.3g}"


def rounded_up(margin: float) -> str:
    """To its first digit."""
    scale = 10 ** max(-floor(log10(margin)), 0)
    return f"{ceil(round(margin * scale, 6)) / scale:g}"


def series(items: Iterable[object], last: str = "and") -> str:
    *others, final = [key_text(item) for item in items] or [""]
    return f"{', '.join(others)} {last} {final}" if others else final


def counted(number: str, unit: str) -> str:
    """Such as "1 round fired" or "2 rounds fired"."""
    unit = re.sub(r"s\b", "", unit, count=1) if number == "1" else unit
    return f"{number} {unit}".rstrip()


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]
