"""A trial in plain Python that makes the choices that its policy made, and tells of each."""

import json
from collections.abc import Iterator, Sequence
from typing import Any, ClassVar, NamedTuple

from shootout.combat.arena import Arena
from shootout.combat.good import ACTION
from shootout.combat.manners import USUAL
from shootout.runtime.offers import Pick

MAX_TOLD = 6  # alternatives
PLAINLY = {"action": "attack", "weapon": "main", "stance": "snap", "burst": "1", **USUAL}
WORDS = {
    "aim_at": "at the {}",
    "arc_m": "swept across {} m",
    "burst": "a burst of {}",
    "double_fire": "Double Fire",
    "suppress": "suppressing",
}


class Choice(NamedTuple):
    who: int
    name: str
    options: list[str]  # by name
    fighters: list[int | None]  # whom each option is, if anybody
    place: int  # of the one taken
    pick: Pick | None  # if a policy took it

    def parts(self, place: int) -> dict[str, str]:
        """An action with a gun is several choices in one. Each has its option."""
        option = self.options[place]
        return json.loads(option) if self.name == ACTION else {self.name: option}

    def told(self, names: Sequence[str]) -> str:
        """It follows the chooser's name. `names` are everybody's."""
        chances = self.pick.chances if self.pick else [0.0] * len(self.options)

        is_solved = self.pick and self.pick.values

        def words(place: int) -> str:
            who = self.fighters[place]
            text = self.options[place] if who is None else names[who]
            text = _action(self.parts(place)) if self.name == ACTION else text
            odds = [f"{chances[place]:.0%} of the time"] * (0.005 < chances[place] < 0.995)
            if self.pick and self.pick.values:
                odds.append(f"scores {self.pick.values[place]:.1%}")
            return f"{text} ({', '.join(odds)})" if odds else text

        others = sorted(range(len(chances)), key=lambda place: -chances[place])
        others.remove(self.place)
        more = [f"{len(others) - MAX_TOLD} more"] * (len(others) > MAX_TOLD)
        rest = "; ".join([*map(words, others[:MAX_TOLD]), *more])
        taken = f"chooses {self.name.strip('[]')}: {words(self.place)}"
        is_obvious = self.options == ["no", "yes"] or self.fighters[0] is not None
        return taken if is_obvious and not is_solved else f"{taken}  [not: {rest}]"


def _action(parts: dict[str, str]) -> str:
    unusual = {name: option for name, option in parts.items() if PLAINLY.get(name) != option}
    return ", ".join(WORDS.get(n, "{}").format(each) for n, each in unusual.items()) or "one attack"


class Replayed(Arena):
    """Comes before a job's own class of trial."""

    picks: ClassVar[Iterator[Pick]]

    def chose(self, choice: Choice) -> None:
        raise NotImplementedError

    def picked(self, place: int) -> int:
        pick = vars(self)["_pick"] = next(self.picks, None)
        return pick.place if pick else place

    def note_choice(self, who: int, name: str, options: Any, judge: Any, place: int) -> None:
        names = [judge(each)[0] for each in options]
        fighters = [  # Shootout's own targets are places, each with a fighter's name
            each if type(each) is int and isinstance(own, str) else getattr(each, "_who", None)
            for each, own in zip(options, names, strict=True)
        ]
        called = [*map(str, names)]
        self.chose(Choice(who, name, called, fighters, place, vars(self).pop("_pick", None)))
