"""[d-KonstruKtioN]'s tables, and our rulings where its text is doubtful or silent."""

from dataclasses import dataclass
from typing import NamedTuple

from shootout.catalogue import Spec
from shootout.game.switches import Switches, book, by_name, by_number, by_roll, house, ruling
from shootout.game.tables import Bands
from shootout.systems.ranges import GREATEST_RANGE


class Location(NamedTuple):
    name: str
    region: str
    parts: tuple[str, ...]


class Bleeding(NamedTuple):
    name: str
    unaided: int
    first_aid: int
    medic: int


# The book's thirty rows, gathered where no rule tells them apart.
LOCATIONS = (
    Location("head", "head", ("head",)),
    Location("neck", "face", ("face",)),
    Location("right arm", "arms", ("shoulder", "arm", "hand")),
    Location("left arm", "arms", ("shoulder", "arm", "hand")),
    Location("right leg", "legs", ("thigh", "leg", "foot")),
    Location("left leg", "legs", ("thigh", "leg", "foot")),
    Location("torso 1", "torso", ("vitals",)),
    Location("torso 2", "torso", ("chest",)),
    Location("torso 3", "torso", ("stomach",)),
    Location("torso 4", "torso", ()),
)
HEAD, NECK, RIGHT_ARM, LEFT_ARM, RIGHT_LEG, LEFT_LEG, TORSO = range(7)
DP_ROWS = 41  # the last holds for all greater wounds
MOST_BLEEDING_TURNS = 8


def _by_dp(about: str, *rows: tuple[int, int]) -> Bands[int]:
    return by_number(Spec(f"{about}, by Dp", most=100), DP_ROWS - 1, *rows)


@dataclass(frozen=True, eq=False)
class Rules(Switches):
    location_rolls: Bands[str] = by_roll(
        "location",
        "Where a hit lands",
        [location.name for location in LOCATIONS],
        *((1, "head"), (6, "neck"), (7, "right arm"), (15, "left arm")),
        *((23, "right leg"), (43, "left leg")),
        *((63, "torso 4"), (72, "torso 3"), (81, "torso 2"), (91, "torso 1")),
    )
    head_death: Bands[int] = _by_dp("Per cent that a head wound kills", (1, 10), (2, 75), (6, 90))
    head_knockout: Bands[int] = _by_dp("Per cent that it knocks out", (1, 50), (6, 95))
    torso_1_death: Bands[int] = _by_dp("Per cent that zone 1 kills", (1, 60), (16, 90), (35, 99))
    torso_2_death: Bands[int] = _by_dp("Per cent that zone 2 kills", (1, 40), (16, 70), (35, 80))
    torso_3_death: Bands[int] = _by_dp("Per cent that zone 3 kills", (1, 20), (16, 40), (35, 50))
    torso_4_death: Bands[int] = _by_dp("Per cent that zone 4 kills", (1, 10), (16, 30), (35, 40))
    shock_percent: Bands[int] = _by_dp("Shock, if sixths = percent", (1, 16), (5, 32), (10, 64))
    shock_faces: Bands[int] = _by_dp("Faces of the d6 for wound shock", (1, 1), (5, 2), (10, 4))
    # The book's 25% is rolled on a d4: a fifth d100 would cost a second call of the generator.
    decapitation: Bands[int] = _by_dp("Faces of a d4 that behead", (1, 0), (10, 1))
    amputation: Bands[int] = _by_dp("Faces of a d4 that take a limb", (1, 0), (11, 1))
    bleeding: tuple[Bleeding, ...] = by_name(
        "Turns for which a wound bleeds",
        (Bleeding("simple", 3, 2, 1), Bleeding("severe", 5, 3, 2)),
        **dict.fromkeys(Bleeding._fields[1:], Spec("Turns", least=1, most=MOST_BLEEDING_TURNS - 1)),
    )

    e_factor_divisor: float = book(50.0, "E-Factor is inches x feet a second over this.", 1, 1e4)
    e_factor: str = ruling(
        "printed",
        "The formula is the printed one. The book's own list follows 'energy' far better: "
        "1.18 x the root of joules over millimetres (our fit).",
        "energy",
    )
    unlisted_rounds: str = ruling(
        "scaled",
        "The book's list runs far from its formula, so an unlisted round is scaled to the list.",
        "formula",
    )
    neck: str = ruling(
        "limb",
        "Only the amputation rule names the throat, so it is a limb whose loss kills.",
        "head",
    )
    one_dp_head: str = ruling(
        "narrowest",
        "Two rows hold a 1 Dp head wound: we take 10%, else never used, not 75%.",
        "widest",
    )
    decapitation_kills: bool = ruling(
        True, "It has its own table, so it is a second chance of death. Off, it only describes one."
    )
    head_shock: bool = ruling(
        True, "Shock covers any wound, so the head rolls it as well as its KO."
    )
    sixths: str = ruling(
        "die",
        "Shock and vessels print both a d6 and rounded-down per cents. We roll the d6.",
        "percent",
    )
    arrows_meet: str = ruling(
        "projectile", "Bows and thrown weapons are listed among the projectiles.", "melee"
    )
    impairment: str = ruling(
        "points", "Each Dp takes a percentage point from a chance, not a share of it.", "share"
    )
    torso_impairs: bool = ruling(
        True, "§5 has the head impair all actions and a limb its own, and omits the torso."
    )
    neck_impairs: bool = ruling(True, "§5 omits the neck too. We count it with the head.")
    layers: str = house("add", "The book has no rule for two armours in one place.", "best")
    base_chance: int = house(
        20, "There is no attack roll. Ours is this + 10 x Job Number.", -99, 99
    )
    band_penalty: int = house(20, "Each doubling of range takes this from it.", 0, 99)
    melee_chance: int = house(
        60, "Between equals; 10 more for each Job Number of advantage.", 1, 99
    )
    burst_margin: int = house(15, "One more hit for this much margin.", 1, 99)
    burst_penalty: int = house(-10, "A burst is this much harder to hit with.", -99, 0)
    long_bursts: bool = house(
        True, "Past 3 rounds, further hits grow with the root of the rounds fired."
    )
    helpless_defend: bool = house(False, "The unconscious defend against a blow.")
    greatest_range: bool = house(True, GREATEST_RANGE)
    buck_mm: float = house(
        6.0,
        "Pellets smaller than this make one wound between them, no worse than a slug's, that "
        "weakens with range. Larger ones each wound on their own.",
        0,
        100,
    )
    shot_close_m: float = house(
        18.0, "All pellets hit this far; then they thin with the square of range.", 0.1, 1000
    )
    called_shot: int = house(
        -30, "The book lets a firer name the area, free. Then all would aim at the head.", -99, 0
    )
    half_cover: int = house(-20, "Cover has no rule beyond its Armor Class.", -99, 0)
    most_cover: int = house(-40, "Twice that.", -99, 0)
    off_hand: int = house(-20, "The left arm takes over when it has the better chance.", -99, 0)
    turn_s: float = house(4.0, "The book has turns but no clock. One attack a turn.", 0.5, 60)
    run_mps: float = house(5.0, "How fast a melee fighter closes in.", 0.1, 100)
    wounded_movement: bool = ruling(
        True, "Wounds that impair the legs, or all actions (§5), slow closing in."
    )
