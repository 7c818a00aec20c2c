"""ASMRB's tables, and our rulings where its text is doubtful or lost."""

from dataclasses import dataclass
from typing import NamedTuple

from shootout.catalogue import Spec
from shootout.game.switches import Switches, book, by_roll, growing, house, ruling
from shootout.game.tables import Bands
from shootout.systems.ranges import GREATEST_RANGE


class Location(NamedTuple):
    name: str
    region: str
    stun_x: int
    normal_stun_x: float
    body_x: float
    aimed_ocv: int
    critical: bool = False  # a killing wound here calls for a Mortality roll
    natural_def: int = 0
    like: str = ""  # in a row that a variant adds: the usual one that it is impaired as

    @property
    def parts(self) -> tuple[str, ...]:
        return (self.name,)


class Burst(NamedTuple):
    rounds: int
    least_rpm: int
    ocv: int
    hits: int  # more hits for each `margin` that the roll is made by
    margin: int


class Sights(NamedTuple):
    ocv: int  # for each of Set and Brace
    hexes: float  # likewise; halves are lost, so battle sights need both


LOCATIONS = (
    Location("face", "face", 5, 2, 2, -8, critical=True),
    Location("head", "head", 5, 2, 2, -8, critical=True),
    Location("hand", "arms", 1, 0.5, 0.5, -6),
    Location("arm", "arms", 2, 0.5, 0.5, -5),
    Location("shoulder", "torso", 3, 1, 1, -5),
    Location("chest", "torso", 3, 1, 1, -3),
    Location("stomach", "torso", 4, 1.5, 1, -7),
    Location("vitals", "groin", 4, 1.5, 2, -8, critical=True),
    Location("thigh", "legs", 2, 1, 1, -4),
    Location("leg", "legs", 2, 0.5, 0.5, -6),
    Location("foot", "legs", 1, 0.5, 0.5, -8),
)
FACE, HEAD, HAND, ARM, SHOULDER, CHEST, STOMACH, VITALS, THIGH, LEG, FOOT = range(len(LOCATIONS))
MOST_LOCATIONS = 16

SINGLE_SHOT = Burst(1, 0, 0, 0, 1)
AUTOFIRE = (
    Burst(3, 150, 0, 1, 3),
    Burst(3, 300, 0, 1, 2),
    Burst(5, 300, 2, 1, 2),
    Burst(10, 600, 4, 1, 2),
    Burst(20, 1200, 6, 1, 1),
    Burst(40, 2400, 8, 1, 1),
    Burst(80, 4800, 10, 2, 1),
    Burst(160, 9600, 12, 2, 1),
    Burst(320, 19200, 14, 3, 1),
)
SALVO = Burst(3, 1800, 0, 1, 1), Burst(5, 3600, 0, 2, 1), Burst(10, 7200, 0, 3, 1)
SIGHTS = {
    "none": Sights(0, 0),
    "fixed": Sights(1, 0),
    "battle": Sights(1, 0.5),
    "standard": Sights(1, 1),
    "scope": Sights(2, 2),
}
GROUPS_LOST = {1: 0, 2: 1, 3: 2, 4: 2, 6: 3, 8: 4, 12: 5, 16: 6, 24: 7}  # by Damage Ranges, up to
SEGMENTS = {  # by SPD
    1: (7,),
    2: (6, 12),
    3: (4, 8, 12),
    4: (3, 6, 9, 12),
    5: (3, 5, 8, 10, 12),
    6: (2, 4, 6, 8, 10, 12),
    7: (2, 4, 6, 7, 9, 11, 12),
    8: (2, 3, 5, 6, 8, 9, 11, 12),
    9: (2, 3, 4, 6, 7, 8, 10, 11, 12),
    10: (2, 3, 4, 5, 6, 8, 9, 10, 11, 12),
    11: tuple(range(2, 13)),
    12: tuple(range(1, 13)),
}


@dataclass(frozen=True, eq=False)
class Rules(Switches):
    locations: tuple[Location, ...] = growing(
        'What a hit to each location does. To add one, say which it is like: like = "face"',
        LOCATIONS,
        MOST_LOCATIONS,
        stun_x=Spec("STUN multiplier of killing damage", most=20),
        normal_stun_x=Spec("STUN multiplier of normal damage", float, most=20),
        body_x=Spec("BODY multiplier", float, most=20),
        aimed_ocv=Spec("OCV of a called shot", least=-30, most=0),
        critical=Spec("Calls for a Mortality roll", bool),
        natural_def=Spec("DEF that every creature has there", most=200),
    )
    location_rolls: Bands[str] = by_roll(
        "location",
        "Where a hit lands",
        [location.name for location in LOCATIONS],
        *((3, "face"), (4, "head"), (6, "hand"), (7, "arm"), (9, "shoulder"), (10, "chest")),
        *((12, "stomach"), (13, "vitals"), (14, "thigh"), (15, "leg"), (17, "foot")),
    )

    attack_base: int = book(11, "An attack hits on this + OCV - DCV or less.", -100, 100)
    dc_joules: float = book(25.0, "DC counts doublings of this energy (§16.11).", 0.01, 10_000)
    piercing: bool = book(True, "Piercing lowers DEF (§16.12).")
    speed_class_def: int = book(3, "DEF lost for each Speed Class of advantage (§16.0).", 0, 20)
    rigid_armour: bool = book(True, "Rigid armour that holds counts twice against STUN (§13.4).")
    damage_ignorance: bool = book(True, "Large targets ignore some damage (§14).")
    mortality_base: int = book(21, "The Mortality roll starts from this (§19.2).", 0, 50)
    level_limit: bool = book(True, "Levels add at most half of DCV against ranged attacks (§4).")
    sights: bool = book(True, "Sights add to OCV and Range Mod when Set or Braced (§7).")
    longest_burst: int = book(320, "Rounds in the last row of the autofire table (§9.2).", 1, 320)

    hit_locations: bool = ruling(
        True, "The book's examples roll locations. Off: the STUN multiplier is 1d6-1, at least 1."
    )
    round_up_above: float = ruling(
        0.9, "§16.11 rounds DC down to a fraction of .9; that fits its other logarithms too.", 0, 1
    )
    rigid_armour_holds: str = ruling(
        "roll",
        "§13.4 doubles rigid DEF against STUN when no BODY is done: we ask that a killing roll be "
        "at most DEF. 'body' also counts BODY lost to Damage Ignorance or to rounding on a limb.",
        "body",
    )
    half_body: str = ruling("down", "Half points of BODY on limbs round down, as in Hero.", "up")
    least_stun_multiplier: int = ruling(
        1, "A negative Stun Mod could take a hand's multiplier to 0 or less.", 0, 5
    )
    mortality: bool = ruling(True, "§19.2 offers Mortality rolls as a proposal; we play them.")
    mortality_damage: str = ruling(
        "multiplied",
        "§19.2's 'damage done' may be before or after the location's BODY multiplier; its example "
        "is capped either way.",
        "unmultiplied",
    )
    mortality_18_fails: bool = ruling(False, "§19.2 names an automatic success, but no failure.")
    dying_at_zero: bool = ruling(
        True, "§19.1 speaks of BODY below 0, but §19.2's example needs a Paramedic at exactly 0."
    )
    impairment: bool = ruling(
        False, "Impairing wounds are counted. §19.3 gives no effects; on, Western Hero's are used."
    )
    wounded_movement: bool = ruling(
        True, "With `impairment`, an impaired leg halves the speed of closing in."
    )
    ball_stun: str = ruling(
        "soft", "The AK-47's printed Stun +1 needs the soft or tumbling formula for ball.", "hard"
    )
    steel_core_piercing: int = ruling(
        3, "§16.12's table is lost; +3 gives the KPV's printed Piercing of 9.", 0, 10
    )
    speed_class_1_mps: int = house(150, "The book ties no velocity to Speed Class.", 1, 10_000)
    speed_class_2_mps: int = house(500, "Between the .44 Magnum (1) and buckshot (2).", 1, 10_000)
    speed_class_3_mps: int = house(1250, "Just under §16.24's capped fragments.", 1, 10_000)
    first_hit_free: bool = ruling(
        True,
        "§9.1's prose gives one hit and more by margin. Its 1-per-1 examples count margin alone.",
    )
    set_ocv: int = ruling(
        0, "The examples give Set no OCV beyond the sights'. Later Hero editions give 1.", 0, 5
    )
    braced_dcv: str = ruling(
        "half", "Brace halves DCV in later Hero editions; early ones may make it 0.", "zero", "full"
    )
    rpm_slack: float = ruling(0.1, "§12.1.4 takes 550 rounds a minute for 600.", 0, 0.5)
    arc_penalty: str = ruling(
        "linear", "§9.3's table is lost. -2 a hex fits its example, as does -4 a doubling.", "log"
    )
    damage_range: int = house(9, "Hexes to a half-metre pattern, unless the load says.", 1, 1000)
    small_shot: str = ruling(
        "merged",
        "§11 has no rule for pellets under DC 1. Groups and DC both count doublings, so we trade "
        "one for the other until DC is 1.",
        "harmless",
    )
    recoil: bool = ruling(True, "STR Minimums (§12) apply to weapons whose weight is known.")
    one_handed_fire: bool = ruling(
        True,
        "With an arm disabled or impaired, a gun is held in one hand, which raises its STR "
        "Minimums (§12).",
    )
    suspension_rounding: str = ruling(
        "down",
        "The STR to hold a gun up (§12) rounds as the other logarithms do. Of the book's examples, "
        "one takes 0.6 down and one takes 6.6 up.",
        "nearest",
    )
    recoil_die: str = ruling(
        "half", "§12 says 1d6 for each 5 STR short; all three examples roll half that.", "whole"
    )
    regains_control: bool = house(
        True, "A shooter with half a phase to spare spends it to cancel recoil, as §12 allows."
    )
    greatest_range: bool = house(True, GREATEST_RANGE)
    half_move_ocv: int = house(-1, "Walking is a half move, as we recall early Hero.", -10, 0)
    half_cover_dcv: int = house(2, "What §11's referee grants for a car.", 0, 20)
    most_cover_dcv: int = house(4, "Twice that.", 0, 20)
    opens_on_segment_12: bool = ruling(
        True, "As in Hero, so a recovery follows the first attack. Off: on segment 1."
    )
    recovers_at_once: bool = ruling(
        True,
        "We found no source on whether the knocked out recover on their very next phase. If so, a "
        "fall on segment 12 can bring two recoveries in that second. Off: that phase gives none, "
        "unless the turn has ended since.",
    )
    deep_recovery_minutes: int = house(
        10, "Below -30 STUN Hero leaves recovery to the referee.", 1, 1440
    )
    first_aid_roll: int = house(8, "§19.1's bystander: Paramedic 8-, and no kit.", 3, 18)
    medic_roll: int = house(14, "§19.1's medic: Paramedic 14-, with a kit.", 3, 18)
    stabilise_minutes: int = ruling(5, "§19.1 wants a second roll within 5 or 10 minutes.", 1, 10)
    days_a_body: int = house(
        0, "Days to heal 1 BODY; 0 gives no time. §17.4's patients take 1 in hospital.", 0, 30
    )

    # Heavy weapons and vehicles
    filler: float = book(1.25, "An unstated explosive is this many times TNT (§16.24).", 0.1, 10)
    several_effects: str = ruling(
        "add",
        "§16.0 lets only an attack's highest DC cost BODY, as we play a direct hit. Its grenade "
        "and nuclear examples add up the effects of a burst.",
        "highest",
    )
    blast_armour: str = house(
        "average", "A blast has no location, so it meets the mean DEF over all of them.", "chest"
    )
    half_cover_dc: int = ruling(
        3, "§16.21's table of shelter is lost. §17.6 takes 3 DC off for crouching.", 0, 50
    )
    most_cover_dc: int = house(6, "Twice that.", 0, 50)
    fragment_cover: bool = house(True, "§16.24's DCV by posture is lost. Cover adds its usual DCV.")
    fragment_locations: str = ruling(
        "each", "§16.24 does not say where groups land. Each rolls a location.", "one"
    )
    contact_dc: int = house(0, "§16.21's table of DC added in contact is lost.", -10, 10)
    inside_dc: int = ruling(4, "§16.0's shell gains 4 DC by bursting inside its target.", 0, 10)
    inside_stun_mod: int = ruling(2, "§15's bomb has Stun Mod +2 inside a ship.", 0, 10)
    secondary_base: float = book(
        2.0, "A shaped charge's blast is this + 3 log(cm) (§16.22). Its examples need 5.5.", 0, 10
    )
    formed_base: float = book(
        0.0, "A formed projectile's DC is this + 3 log(cm) (§16.23). Its example needs 6.", 0, 10
    )
    behind_armour: str = ruling(
        "doublings",
        "§16.22 gives a DC 3 blast for each point through a hull. We add them as energies.",
        "linear",
    )
    slope_stops: str = ruling(
        "projectiles", "§16.1 says only that slope may help against other attacks.", "everything"
    )
    laser_range: int = house(
        200, "§18's formulas are lost. Its one laser has this Damage Range.", 1, 1_000_000
    )
    penetrating_dc: str = ruling(
        "rolled", "§15's example adds the points through armour. 'class' is DC less DEF.", "class"
    )
    hull_stops_heat: bool = house(True, "A vehicle has no ED. Its DEF stands in, against heat.")
    most_table_rolls: int = house(
        8, "§15's 'roll twice' can double almost without end. This many at each DC.", 1, 16
    )
    nuclear_rounding: str = ruling(
        "nearest", "§17.4 makes DC 6 of 5.53. 'down' rounds as the other logarithms do.", "down"
    )
    soft_radiation: str = ruling(
        "linear", "The air takes 2RD or 2^RD off it: the superscripts are lost.", "exponential"
    )
    thermal_test: str = ruling(
        "dc", "§17.5's examples set T-DEF against the DC; its prose, against BODY rolled.", "roll"
    )
    thermal_layers: str = house("best", "§17.5's table for combining T-DEF is lost.", "add")
    radiation_ignorance: str = ruling(
        "half", "§14 adds half of Damage Ignorance to a dose's dice; its example adds all.", "whole"
    )
    radiation_minutes: int = house(
        15, "The chart of delays is lost. §17.4's DC 7 takes this long to cost BODY.", 1, 1440
    )
    stat_loss: bool = house(
        True, "The fall in BODY's maximum comes with the dose's BODY, though §17.4's takes days."
    )

    @property
    def suspension_up_above(self) -> float:
        return self.round_up_above if self.suspension_rounding == "down" else 0.5

    @property
    def class_mps(self) -> tuple[int, int, int]:
        return self.speed_class_1_mps, self.speed_class_2_mps, self.speed_class_3_mps
