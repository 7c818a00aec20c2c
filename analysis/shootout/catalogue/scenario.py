"""The circumstances of an attack, in no system's terms."""

from collections import namedtuple
from typing import TYPE_CHECKING, NamedTuple

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.errors import InputError
from shootout.options import SCENE

if TYPE_CHECKING:
    from typing import Any as _Fields
else:
    _Fields = namedtuple("_Fields", SCENE, defaults=[each.default for each in SCENE.values()])


class Scene(_Fields):  # type: ignore[misc]
    """A field for each of the options that describe the attack, such as `range_m` and `cover`."""

    __slots__ = ()

    @property
    def rolls_to_hit(self) -> bool:
        return not self.given_hit and self.hit_chance is None


class Scenario(NamedTuple):
    weapon: Weapon
    armour: tuple[Armour, ...]  # layers
    target: Fighter
    shooter: Fighter
    scene: Scene
    stated: tuple[str, ...] = ()  # the scene's fields that are not merely at their defaults
    shooter_armour: tuple[Armour, ...] = ()  # where both sides fight
    is_only_weapon: bool = False  # the shooter leaves aside any others that their row lists


def consistent(scene: Scene) -> Scene:
    if scene.given_hit and scene.hit_chance is not None:
        raise InputError("given_hit and hit_chance both replace the attack roll. Give only one.")
    if scene.location and scene.aim_at:
        raise InputError("location and aim_at both say where the hit lands. Give only one.")
    firing = scene.burst > 1 or scene.double_fire
    if firing and not scene.rolls_to_hit:
        raise InputError(
            "given_hit and hit_chance resolve one round, but a burst or double_fire needs the "
            "attack roll. Drop one of them."
        )
    return scene
