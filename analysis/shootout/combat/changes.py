"""What has changed about each fighter, in words."""

import re
from collections.abc import Mapping
from typing import Any

from shootout.game.states import FOREVER, FighterState
from shootout.game.system import System

BOOKKEEPING = "first_", "worst_", "earlier", "primary", "_"
ADJECTIVE = r"(?:is_)?(down|dead|prone|[a-z]+(?:ed|ing|en))|is_(\w+)"

Fields = Mapping[str, Any]


def fields_of(person: FighterState, system: System) -> Fields:
    """As they are now. A status is only whether it holds."""
    now = {name: each[:] if type(each) is list else each for name, each in vars(person).items()}
    for status in system.hooks.statuses:
        now[status.left] = getattr(person, status.left.removesuffix("_for"))
        if f"_{status.ends_with}" in now:
            now[status.ends_with] = now[f"_{status.ends_with}"]
    return {name: each for name, each in now.items() if name[0] != "_"}


def in_words(person: FighterState, now: Fields, before: Fields, system: System) -> str:
    """They follow the fighter's name. Of the dead, there is no more to say."""
    hooks, said, states = system.hooks, [], dict[str, bool]()
    for name, value in now.items():
        was = before[name]
        if value == was or name == "harmed":
            continue
        if hooks.health and name == hooks.health.lost:
            left = max(getattr(person, hooks.health.most) - value, 0)
            amount = _counted(abs(value - was), hooks.health.most)
            said.append(f"{'loses' if value > was else 'regains'} {amount} ({left} left)")
        elif name in dict(hooks.uses):
            uses = name.removesuffix("_spent")
            said.append(f"has {_counted(getattr(person, uses), uses)} left")
        elif name in (status.left for status in hooks.statuses):
            states[name.removesuffix("_for")] = value
        elif isinstance(value, bool) and (found := re.fullmatch(ADJECTIVE, name)):
            states[found[1] or found[2]] = value
        else:
            new, old = (value_text(name, each, system) for each in (value, was))
            said.append(f"now has {name.replace('_', ' ')} {new} (was {old})")
    if person.dead:
        states = {"dead": True} if "dead" in states else {}
    elif not (said or states) and now["harmed"] != before["harmed"]:
        states = {"harmed": now["harmed"]}
    for holds, verb in ((True, "is"), (False, "is no longer")):
        if names := [name.replace("_", " ") for name in states if states[name] == holds]:
            said.append(f"{verb} {(' and ' if holds else ' or ').join(names)}")
    return ", and ".join(filter(None, [", ".join(said[:-1]), *said[-1:]]))


def _counted(number: int, plural: str) -> str:
    noun = re.sub(r"((?<=ch|sh|ss)e|(?<!s))s$", "", plural) if number == 1 else plural
    return f"{number or 'no'} {noun.replace('_', ' ')}"


def as_figures(now: Fields, before: Fields, system: System) -> str:
    """For a game that keeps too much state to put in sentences, such as each limb's wounds."""
    places, told = system.labels.get("location", ()), []
    for name, value in now.items():
        usual = False if value is False else None
        if name.startswith(BOOKKEEPING) or value == before.get(name, usual):
            continue
        if isinstance(value, list):
            if len(value) != len(places):
                continue
            hurt = ", ".join(f"{n} {place}" for place, n in zip(places, value, strict=True) if n)
            value = f"({hurt or 'none'})"
        told.append(f"{name.replace('_', ' ')} {value_text(name, value, system)}")
    return ", ".join(told)


def value_text(name: str, value: Any, system: System) -> str:
    labels = system.labels.get(name.removeprefix("hit_"))
    if isinstance(value, bool):
        return "yes" if value else "no"
    return labels[value] if labels else "good" if value == FOREVER else str(value)
