"""The circumstances of an attack, in no system's terms."""

from typing import NamedTuple

from shootout.catalogue.entries import Armour, Fighter, Weapon
from shootout.catalogue.fields import REGIONS
from shootout.catalogue.stats import Spec
from shootout.errors import InputError

PARTS = (
    *("head", "face", "shoulder", "chest", "stomach", "vitals"),
    *("arm", "hand", "thigh", "leg", "foot"),
)


class Scene(NamedTuple):
    range_m: float = 10.0
    stance: str = "snap"
    given_hit: bool = False
    hit_chance: float | None = None
    location: str | None = None
    aim_at: str | None = None
    burst: int = 1
    double_fire: bool = False
    tracers: bool = False
    arc_m: float = 0.0
    suppress: bool = False
    movement: str = "still"
    light: str = "good"
    cover: str = "none"
    dodge: bool = False
    target_speed_mps: float = 0.0
    target_load_kg: float = 0.0
    confinement: str = "open"
    near_miss_m: float | None = None
    air: str = "clear"
    shielding_kg_m2: float = 0.0
    exposure_s: float | None = None
    watching: bool = False

    @property
    def rolls_to_hit(self) -> bool:
        return not self.given_hit and self.hit_chance is None


SCENE_SPECS = {
    "range_m": Spec("Range in metres", float, 0, 100_000),
    "stance": Spec("How the shooter aims", str, words=("snap", "aimed", "set", "braced")),
    "given_hit": Spec("Resolve one round that hits, with no attack roll", bool),
    "hit_chance": Spec("One chance to hit for every system", float, 0, 1),
    "location": Spec("Every hit lands in this region", str, words=REGIONS),
    "aim_at": Spec("A called shot at this part", str, words=PARTS),
    "burst": Spec("The most rounds to fire in one attack, rate of fire allowing", int, 1, 320),
    "double_fire": Spec("Two shots in one action", bool),
    "tracers": Spec("Every fourth round is a tracer", bool),
    "arc_m": Spec("Width in metres of the arc that a burst sweeps", float, 0, 100),
    "suppress": Spec("Keep the burst up every second until the next action", bool),
    "movement": Spec("How the shooter moves", str, words=("still", "walk", "run")),
    "light": Spec("The light", str, words=("good", "dim", "night", "dark")),
    "cover": Spec("How much of the target is hidden", str, words=("none", "half", "most")),
    "dodge": Spec("The target dodges", bool),
    "target_speed_mps": Spec("The target's speed in metres a second", float, 0, 10_000),
    "target_load_kg": Spec("What the target carries besides armour", float, 0, 10_000),
    "confinement": Spec(
        "Where a blast goes off", str, words=("open", "ceiling", "corridor", "inside")
    ),
    "near_miss_m": Spec("A round bursts this many metres from the target", float, 0, 100_000),
    "air": Spec(
        "How clear the air is", str, words=("very clear", "clear", "haze", "thin fog", "fog")
    ),
    "shielding_kg_m2": Spec("Mass all round the target, against radiation", float, 0, 1e6),
    "exposure_s": Spec("Seconds until the target is out of a nuclear flash", float, 0.001, 1000),
    "watching": Spec("The target is looking at a nuclear burst", bool),
}


class Scenario(NamedTuple):
    weapon: Weapon
    armour: tuple[Armour, ...]  # layers
    target: Fighter
    shooter: Fighter
    scene: Scene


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
