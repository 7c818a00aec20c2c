"""Lead & Chrome's tables, and our rulings where its text is doubtful or lost."""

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
    modifier: int
    cutting_modifier: int
    beside: tuple[str, ...]  # additional hit locations, by the face of a D6


def _side(side: str, other: str) -> tuple[Location, ...]:
    upper_arm, forearm, hand = (f"{side} {part}" for part in ("upper arm", "forearm", "hand"))
    thigh, shin, foot = (f"{side} {part}" for part in ("upper leg", "lower leg", "foot"))
    by_forearm = (upper_arm,) * 3 + ("abdomen",) * 3
    by_thigh = ("abdomen",) * 2 + (f"{other} upper leg",) * 2 + (shin,) * 2
    return (
        Location(upper_arm, "arms", ("shoulder",), -2, -1, ("chest",) * 3 + (forearm,) * 3),
        Location(forearm, "arms", ("arm",), -1, 0, by_forearm),
        Location(hand, "arms", ("hand",), -1, 1, by_forearm),
        Location(thigh, "legs", ("thigh",), -2, -1, by_thigh),
        Location(shin, "legs", ("leg",), -1, 0, (thigh,) * 3 + (foot,) * 3),
        Location(foot, "legs", ("foot",), -1, 1, (shin,) * 6),
    )


_BY_CHEST = "face and neck", "right upper arm", "left upper arm", "heart", "abdomen", "abdomen"
_BY_ABDOMEN = "chest", "chest", "chest", "heart", "right upper leg", "left upper leg"
LOCATIONS = (
    Location("skull", "head", ("head",), 5, 5, ("face and neck",) * 6),
    Location("face and neck", "face", ("face",), 2, 2, ("skull",) * 3 + ("chest",) * 3),
    Location("chest", "torso", ("chest",), 2, 2, _BY_CHEST),
    Location("heart", "torso", ("vitals",), 5, 5, ("chest",) * 3 + ("abdomen",) * 3),
    Location("abdomen", "torso", ("stomach",), 1, 1, _BY_ABDOMEN),
    *_side("right", "left"),
    *_side("left", "right"),
)
SKULL, FACE, CHEST, HEART, ABDOMEN = range(5)
RIGHT, LEFT = 5, 11  # where each side's limbs begin; add one of the next six
UPPER_ARM, FOREARM, HAND, UPPER_LEG, LOWER_LEG, FOOT = range(6)

RESULTS = (
    *("none", "scratch", "flesh wound", "crippling wound", "mortal wound", "death/amputation"),
    *("stinging", "bruised", "stunned", "knocked out"),
)
NOTHING, SCRATCH, FLESH, CRIPPLING, MORTAL, DEATH = range(6)
STINGING, BRUISED, STUNNED, KNOCKED_OUT = range(6, 10)
WOUND_TOTALS = 41

MODES = "detailed", "quick", "super-simple"
DETAILED, QUICK, SUPER_SIMPLE = range(3)
FRACTIONS = {1: 1, 1 / 2: 0, 1 / 3: -1, 1 / 6: -2}  # the wound table's top rows, as DC steps
BLOCKS = {"torso": 2, "legs": 2, "head": 1, "arms": 1}
LIGHT = {"good": 0, "dim": -2, "night": -5, "dark": -10}
MOVEMENT = {"still": 0, "walk": -3, "run": -6}


@dataclass(frozen=True, eq=False)
class Rules(Switches):
    locations: tuple[Location, ...] = by_name(
        "What each location adds to the wound roll",
        LOCATIONS,
        modifier=Spec("For bullets and stabs", least=-20, most=20),
        cutting_modifier=Spec("For cutting weapons", least=-20, most=20),
    )
    location_rolls: Bands[str] = by_roll(
        "location",
        "Where a hit lands",
        [location.name for location in LOCATIONS],
        *((1, "skull"), (2, "face and neck"), (3, "chest"), (5, "heart"), (6, "abdomen")),
        *((9, "right upper arm"), (10, "right forearm")),
        *((11, "left upper arm"), (12, "left forearm")),
        *((13, "right upper leg"), (15, "right lower leg"), (16, "right foot")),
        *((17, "left upper leg"), (19, "left lower leg"), (20, "left foot")),
    )
    lethal_wounds: Bands[str] = by_number(
        Spec("A lethal wound, by DC + D10 + modifiers", str, words=RESULTS),
        WOUND_TOTALS - 1,
        *((0, "scratch"), (4, "flesh wound"), (8, "crippling wound")),
        *((12, "mortal wound"), (16, "death/amputation")),
    )
    non_lethal_wounds: Bands[str] = by_number(
        Spec("A non-lethal wound, by DC + D10 + modifiers", str, words=RESULTS),
        WOUND_TOTALS - 1,
        *((0, "stinging"), (4, "bruised"), (8, "stunned"), (12, "knocked out")),
        *((16, "crippling wound"), (20, "mortal wound"), (24, "death/amputation")),
    )

    mode: str = ruling("detailed", "The book offers three sets of wound rules.", *MODES[1:])
    flesh_wound_check: str = ruling(
        "die",
        "A Flesh Wound's -3 goes on the die, as printed. On the stat, as other checks have it, "
        "it would fell more people than a Crippling Wound.",
        "stat",
    )
    death_check: str = ruling(
        "equal-or-under",
        "The Toughness check says 'under'; every other check allows equal.",
        "under",
    )
    equal_pen_modifier: int = ruling(
        -4, "PEN equal to AV, as the detailed rules print it; the quick rules say -5.", -20, 0
    )
    quick_equal_pen_modifier: int = ruling(-5, "The same, in the two simple modes.", -20, 0)
    crushing: str = ruling(
        "table", "Non-lethal Mortal Wounds and deaths: the prose puts them 1 and 2 later.", "prose"
    )
    limbs: str = ruling(
        "segments",
        "'Upper' and 'lower limb' are the near and far segments, as in the list of amputations. "
        "'whole' reads them as arm and leg.",
        "whole",
    )
    scratch_morale: bool = ruling(
        False, "A Scratch's Nerve check has no stated result. On, failing it costs an action."
    )
    quick_morale_removes: bool = ruling(
        True, "The quick rules leave a failed Nerve check to the GM. Off, it costs 1D3 rounds."
    )
    quick_reduces_checks: bool = ruling(
        False, "On, quick wounds also lower the Nerve and Toughness that they are checked against."
    )
    pen_constant: float = ruling(932.3, "The unprinted X: PEN 2 for a .22 LR at 329 m/s.", 1, 1e6)
    dc_constant: float = ruling(61.61, "The unprinted X: DC 1 for the same round.", 1, 1e6)
    armour_piercing_pen: int = ruling(2, "7.62 NATO matches AV 7, and its AP round AV 9.", 0, 20)
    expanding_modifier: int = house(0, "Ammunition modifies wounds; no values survive.", -10, 10)
    close_difficulty: int = house(15, "Range difficulties are lost. Close is Easy.", 0, 60)
    band_difficulty: int = house(5, "Each doubling of range is one step harder.", 0, 20)
    melee_difficulty: int = house(
        11, "Add the foe's Agility and skill: between equals it is Average.", 0, 60
    )
    burst_margin: int = house(3, "Autofire is lost. One more hit for this much margin.", 1, 20)
    burst_penalty: int = house(-2, "A burst is this much harder to hit with.", -30, 0)
    long_bursts: bool = house(
        True, "Past 3 rounds, further hits grow with the root of the rounds fired."
    )
    helpless_defend: bool = house(False, "The unconscious defend against a blow.")
    greatest_range: bool = house(True, GREATEST_RANGE)
    shot_close_m: float = house(
        10.0, "Shot hits one more location, sharing its DC, for each doubling past this.", 0.1, 1000
    )
    most_shot_locations: int = house(4, "Past that many, each doubling costs 1 DC.", 1, 10)
    shot_shares: str = house(
        "down", "Shot's DC is shared in whole points, so its total never rises.", "nearest"
    )
    layer_share: float = house(
        0.5, "Layering is lost. The best AV counts whole, and this share of the others.", 0, 1
    )
    called_shot: int = house(
        -10, "Called shots are lost. At one step harder all would aim at the head, so two.", -30, 0
    )
    half_cover: int = house(-3, "Cover's effect on the Task is lost.", -30, 0)
    most_cover: int = house(-6, "Twice that.", -30, 0)
    blood_in_eyes: int = house(-2, "'Partly blind' has no figure. Ours is dim light's.", -30, 0)
    crippled_face: int = house(-3, "Its sentence breaks off. Ours is the chest's penalty.", -30, 0)
    off_hand: int = house(-3, "With the right arm useless, the left takes over.", -30, 0)
    nerve_under_fire: bool = book(True, "Whoever is shot at needs a Nerve check to shoot back.")
    crippled_arm_drops: bool = ruling(
        True,
        "A crippled arm drops what it holds. Ours: picking it up takes an action, and long guns "
        "and bows need both arms.",
    )
    crippled_leg: int = house(-3, "To melee Tasks, as to the book's climbing.", -30, 0)
    wounded_movement: bool = book(
        True,
        "Whoever closes in on a crippled leg hops, on two crawls, and with a crippled chest or "
        "abdomen walks slowly. Off: a crippled leg stops them, and nothing else slows them.",
    )
    torso_flesh_wound: int = house(
        -1, "To all Tasks. The book names a penalty only for the limbs and the head.", -30, 0
    )
    first_aid_bonus: int = house(9, "A competent bystander's stat and First Aid skill.", 0, 20)
    medic_bonus: int = house(13, "A professional's stat and Medicine skill.", 0, 20)
