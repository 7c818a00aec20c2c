"""The table of options. Flags, signatures, docstrings, scenes and sweeps' axes are made from it.

It imports nothing heavy, so that `--help` is quick.
"""

from typing import Literal, NamedTuple, get_args

from shootout.spec import Spec, Value

Form = Literal[
    "value",  # checked by its spec
    "weapon",
    "armour",
    "fighter",
    "system",
    "side",  # the members of one side of a duel
    "sides",  # such as "3v5"
    "night",  # an encounter's file
    "times",  # a list that is one value
    "choices",  # likewise
    "weapons",  # likewise
    "settings",  # {"a.b": 1}, or "a.b=1"
    "files",
    "file",
    "pair",
    "text",  # read by whoever takes it
]


class Option(NamedTuple):
    name: str
    default: object
    spec: Spec
    form: Form = "value"
    many: bool = True  # it takes a list, or may be repeated
    metavar: str = ""
    common: bool = False  # it comes first in help
    of_the_roll: bool = False  # asking about it brings the attack roll into a figure per hit
    mirrors: str = ""  # the option that it follows for the other side, unless it is given
    opposite: str = ""  # the flag for False

    @property
    def is_one_list(self) -> bool:
        """All that is given for it is one value, and not a case each."""
        return self.form in ("times", "choices", "weapons")

    @property
    def help(self) -> str:
        *others, last = [f"'{each}'" if " " in each else each for each in self.spec.words] or [""]
        choices = f" One of {', '.join(others)} or {last}." if others else ""
        default = self.default
        if default is None or isinstance(default, bool) or "Default" in self.spec.about:
            return self.spec.about + choices
        text = f"{default:g}" if isinstance(default, float) else default
        return f"{self.spec.about}{choices} Default: {text}."


def option(name: str, default: object, about: str, *values: Value, **rest: object) -> Option:
    """`values` are the least and most of a number, or the choices of a word. With none, it is a
    flag, unless it has a `form`."""
    if values and not isinstance(values[0], str):
        spec = Spec(about, type(values[0]), float(values[0]), float(values[1]))
    else:
        spec = Spec(about, str if values or "form" in rest else bool, words=tuple(map(str, values)))
    return Option(name, default, spec, **rest)  # type: ignore[arg-type]


Region = Literal["head", "face", "torso", "groin", "arms", "legs"]
REGIONS: tuple[Region, ...] = get_args(Region)
PARTS = (
    *("head", "face", "shoulder", "chest", "stomach", "vitals"),
    *("arm", "hand", "thigh", "leg", "foot"),
)
# The engine numbers these in this order.
GOALS = "dead", "down", "disabled"
CARE = "none", "first aid", "medic"
TARGETING = "spread", "focus", "random"
PLAYS = "good", "plain", "random"
SURPRISE = "none", "shooter", "target"

TIMES_S = 0, 3, 6, 9, 12, 20, 30, 60, 120, 300, 600, 1800, 3600, 3 * 3600, 6 * 3600, 12 * 3600
WEEK_S = 7 * 24 * 3600
COMMON, ONE, ROLL = {"common": True}, {"many": False}, {"of_the_roll": True}
# Ours. They are options with no default, so that a table has a column only for one that is changed.
ENCOUNTER_RULINGS = {
    "draw_actions": 1,
    "throw_m": 30.0,
    "grenade_near_m": 2.0,
    "grenade_far_m": 6.0,
}


def _ruling(name: str, about: str, *limits: float) -> Option:
    about = f"Our ruling: {about}. Default: {ENCOUNTER_RULINGS[name]:g}."
    return option(name, None, about, *limits)


# fmt: off
WHO = (
    option("weapon", None, "A name, all, kind:rifle, mine (those in your files) or "
           "YOUR_COLUMN:VALUE. In an encounter it is all the party's, or own.",
           form="weapon", **COMMON),
    option("armour", None, "What the target wears. Join layers with a plus: 'NIJ II + helmet'. In "
           "an encounter it is all the party's, or own.", form="armour", **COMMON),
    option("target", "average", "Who is attacked: a fighter, or a population such as rolled.",
           form="fighter", **COMMON),
    option("shooter", "average", "Who attacks: a fighter, or a population such as rolled.",
           form="fighter", **COMMON, **ROLL),
)
SOURCES = (
    option("system", None, "The games to play it in. Default: asmrb, leadchrome and dkon. Also "
           "hero, a rules file (.toml) or your own game (.py).", form="system", **COMMON),
    option("catalogue", None, "Your own weapons, armours and fighters: CSV, xlsx, ods, JSON, YAML, "
           "Markdown or TOML.", form="files", **COMMON),
    option("column", None, "Which column of your sheet holds a field.",
           form="settings", metavar="FIELD=HEADER"),
    option("unit", None, "The unit of a column, such as mass=grains.",
           form="settings", metavar="FIELD=UNIT"),
    option("encoding", None, "The encoding of a CSV file that is not UTF-8, such as windows-1250.",
           form="text", metavar="NAME", **ONE),
    option("lenient", False, "Leave out the rows of your sheet that cannot be read, and list them.",
           **ONE),
    option("stats", "published", "Whether to prefer the stats that a book prints, or those that "
           "its formula gives.", "published", "formula", **ONE),
    option("set", None, "Change one stat.", form="settings", metavar="NAME.SYSTEM.STAT=VALUE"),
    option("rule", None, "Change a ruling. The command 'rules' lists them.",
           form="settings", metavar="SYSTEM.SWITCH=VALUE"),
)
ATTACK = (
    option("range_m", 10.0, "Range in metres; for an explosive, from its burst.",
           0.0, 100_000, **COMMON),
    option("stance", "snap", "How the shooter aims. Only ASMRB has set and braced. Default: snap, "
           "but good play chooses.", "snap", "aimed", "set", "braced", **COMMON, **ROLL),
    option("given_hit", False, "Resolve one round that hits, with no attack roll.",
           opposite="per-attack", **COMMON, **ROLL),
    option("hit_chance", None, "One chance to hit for every system, from 0 to 1.", 0.0, 1, **ROLL),
    option("location", None, "Every hit lands in this region.", *REGIONS),
    option("aim_at", None, "A called shot at this part.", *PARTS, **ROLL),
    option("burst", 1, "Fire up to so many rounds an attack, as each weapon's rate allows. "
           "Default: 1, but good play chooses.",
           1, 320, **ROLL),
    option("double_fire", False, "Two shots in one action (ASMRB).", **ROLL),
    option("tracers", False, "Every fourth round of a burst is a tracer (ASMRB).", **ROLL),
    option("arc_m", 0.0, "Sweep a burst across so many metres (ASMRB).", 0.0, 100, **ROLL),
    option("suppress", False, "Keep a burst up every second until the next action (ASMRB).",
           **ROLL),
    option("one_handed", False, "The gun is fired with one hand (ASMRB).", **ROLL),
    option("movement", "still", "How the shooter moves.", "still", "walk", "run", **ROLL),
    option("light", "good", "The light (Lead & Chrome).", "good", "dim", "night", "dark", **ROLL),
    option("cover", "none", "How much of the target is hidden.", "none", "half", "most", **ROLL),
    option("dodge", False, "The target dodges (ASMRB).", **ROLL),
    option("target_speed_mps", 0.0, "The target's speed in metres a second (ASMRB).",
           0.0, 10_000, **ROLL),
    option("target_load_kg", 0.0, "What the target carries besides armour (ASMRB).",
           0.0, 10_000, **ROLL),
)
HEAVY = (
    option("confinement", "open", "Where a blast goes off.",
           "open", "ceiling", "corridor", "inside"),
    option("near_miss_m", None, "A shell bursts so many metres from the target.", 0.0, 100_000),
    option("air", "clear", "How clear the air is.",
           "very clear", "clear", "haze", "thin fog", "fog"),
    option("shielding_kg_m2", 0.0, "The mass all round the target, against radiation.", 0.0, 1e6),
    option("exposure_s", None, "Seconds until the target is out of a nuclear flash.", 0.001, 1000),
    option("watching", False, "The target is looking at a nuclear burst."),
)
DUELS = (
    option("target_weapon", None, "The target's weapon. Default: the same as the shooter's.",
           form="weapon", mirrors="weapon"),
    option("shooter_armour", None, "What the shooter wears. Default: the same as the target.",
           form="armour", mirrors="armour"),
    option("sides", "1v1", "Shooters against targets, from one to twenty a side.",
           form="sides", metavar="3v5"),
    option("ally", None, "The members of the shooter's side, if they are not all alike.",
           form="side"),
    option("foe", None, "The members of the target's side, likewise.", form="side"),
    option("targeting", None, "Whom each fighter attacks. Default: good play chooses, and plain "
           "play spreads its attacks.", *TARGETING),
    option("holstered", None, "The side that must first draw its weapons.",
           *SURPRISE, "both"),
    option("cover_nearby", None, "Everybody begins in the open, and may spend an action to take "
           "the cover."),
    option("morale", False, "Fighters under fire may flinch, and a halved side may flee."),
    option("surprise", "none", "The side that gets a free action.", *SURPRISE),
)
PLAYING = (
    option("play", None, "How fighters make their choices: as well as can be found, by taking the "
           "first option, or at random. Default: good, though one attack is plain.",
           *PLAYS),
    option("ally_play", None, "How the shooter's side or the party plays, if not the same.",
           *PLAYS),
    option("foe_play", None, "How the other side plays, if not the same.", *PLAYS),
    option("pin", None, "Always take this option, where it is offered. Begin with ally. or foe. "
           "for one side.", form="choices", metavar="CHOICE=OPTION"),
    option("ban", None, "Never take this option, unless there is no other. Begin with ally. or "
           "foe. for one side.", form="choices", metavar="CHOICE=OPTION"),
)
ENCOUNTERS = (
    option("night", None, "An encounter's file, in TOML: the party, and its fights.",
           form="night", metavar="FILE"),
    option("fight", None, "Count up to the end of this fight. Default: the whole night, though the "
           "study encounter itself gives each.", 1, 12),
    option("gang", None, "So many foes in a fight. Its largest group grows or shrinks to suit.",
           1, 99),
    option("gang_in", None, "The fight that gang is for. Default: all of them.",
           1, 12),
    _ruling("draw_actions", "the actions that it takes to change weapons", 0, 10),
    _ruling("throw_m", "how far a grenade can be thrown", 2.0, 200),
    _ruling("grenade_near_m", "how far from its target a well-thrown grenade bursts", 0.0, 50),
    _ruling("grenade_far_m", "how far from its target any other bursts. None is thrown with a "
            "friend so near", 0.0, 50),
)
THEN = option("then", None, "A weapon that attacks the same target next, as part of one attack. "
              "Repeat it for more.", form="weapons", metavar="WEAPON")
ROLLED = option("rolled", None, "Roll each fighter's hit points, in a game file that has dice for "
                "them.", opposite="no-rolled")
ENDINGS = (
    option("after", "hit", "What the aftermath follows.", "hit", "attack", "fight"),
    option("care", "none", "Who tends the wounded afterwards. Default: none, though the study "
           "aftermath itself tries all three.", *CARE),
    option("delay_s", 10.0, "Seconds from the last attack until care begins.",
           0.0, WEEK_S),
    option("max_seconds", 600.0, "After so long, a fight of two sides is a draw.",
           1.0, 86_400),
    option("times_s", TIMES_S, "When to look, in seconds. Default: from 0 s to 12 hours.",
           0.0, WEEK_S, form="times"),
    option("until", "down", "What ends a fight.", *GOALS),
    option("max_attacks", 100, "After so many attacks, a fight counts as never ending.",
           1, 10_000),
)
RUNNING = (
    option("exact", None, "Work the chances out exactly, in place of rolling dice.",
           opposite="simulate", **ONE, **COMMON),
    option("trials", None, "How often to play each case, such as 1000000 or 1e6.",
           1, 10**13, **ONE, **COMMON),
    option("characters", 1000, "How many characters to draw from a population.", 30, 10_000, **ONE),
    option("training", None, "How many trials good play learns from, where it cannot be solved. "
           "Default: as many as it plays, from 20,000 to 100,000, and thrice that in a game file.",
           0, 10**9, **ONE),
    option("seed", 1, "The same seed rolls the same dice.", 0, 2**53, **ONE),
    option("threads", None, "Default: all cores. It never changes a count.", 1, 1024, **ONE),
    option("progress", True, "Show how far a long run has got.", opposite="no-progress", **ONE),
)

STUDY_OPTION = option("study", None, "What a trial is: compare (one attack; the default), fight, "
                      "duel, encounter or aftermath.", form="text", **ONE)
MEASURE = option("measure", None, "What to measure: an event such as kill, a test such as "
                 "'body>0', or an amount such as seconds. Default: down, attacks, win or dies, by "
                 "study.", form="text", **ONE)
GROUP_BY = option("group_by", None, "Compete within tiers: kind, or any field or column of yours.",
                  form="text", metavar="COLUMN", **ONE)
# What each function takes for itself, of those that are no study or analysis.
OWN = {
    "explain": (
        option("study", None, "What to replay: attack (the default), fight, duel, encounter or "
               "aftermath.", form="text", **ONE),
        option("trial", 0, "Which trial, counted from 0. With a population, which draw.",
               0, 10**13, **ONE),
        option("dice", None, "Your own rolls, one number a die, in the order that the rules ask.",
               form="text", metavar="'3 5 1 ...'", **ONE),
    ),
    "stats": (
        option("out", None, "Write your sheet here, with the changes of 'set' and all else as it "
               "was.", form="file", **ONE),
        option("add_stats", False, "Give that sheet a column for each system's stats.", **ONE),
        option("overwrite", False, "Replace a file that Shootout did not write as this output, "
               "even your sheet itself.", **ONE),
    ),
    "explore": (STUDY_OPTION,),
    "check": (
        option("system", None, "A system's name, a rules file or a System.", form="system", **ONE),
    ),
}
# What every chart takes.
LOOKS = {each.name: each for each in (
    option("title", None, "In place of the chart's own, which states what was found.",
           form="text", metavar="TEXT", **ONE),
    option("subtitle", None, "In place of the chart's own, which states what was asked.",
           form="text", metavar="TEXT", **ONE),
    option("caption", None, "Your own words, under the chart.", form="text", metavar="TEXT", **ONE),
    option("labels", None, "Your own name for a game, weapon, armour or fighter.",
           form="settings", metavar="NAME=LABEL"),
    option("sort", "asked", "The order of rows: asked, name, high (the highest figure first) or "
           "low; or several names, in the order wanted.", form="text"),
    option("theme", "light", "The colours.", "light", "dark", **ONE),
    option("width", 700, "In pixels, from 360 for a phone.", 360, 3000, **ONE),
    option("dpi", 200, "Of a PNG. At 200 it has twice the width's pixels, to look sharp.",
           50, 600, **ONE),
)}
# fmt: on

GROUPS = {
    "Who and what": (*WHO, THEN, ROLLED),
    "Games, and your own files": SOURCES,
    "The attack": ATTACK,
    "Blasts, beams and radiation (ASMRB)": HEAVY,
    "Duels": DUELS,
    "Play": PLAYING,
    "Encounters": ENCOUNTERS,
    "How it ends, and afterwards": ENDINGS,
    "Running": RUNNING,
}
OPTIONS = {each.name: each for group in GROUPS.values() for each in group}
# Every study takes these. Each names those of the rest that it takes.
GENERAL = {each.name: each for each in (*WHO, *SOURCES, *ATTACK, *HEAVY, *RUNNING)}
SCENE = {each.name: each for each in (*ATTACK, *HEAVY)}
REPLAYED = "seed", "trials", "training"  # which decide how a trial of a run was played
ROLES = tuple(each.name for each in WHO)


def offered(function: str) -> list[Option]:
    """The shared options that a public function, or its command, can use."""
    if function == "stats":
        return [*WHO, *SOURCES]
    if function == "explain":
        return [each for each in OPTIONS.values() if each not in RUNNING or each.name in REPLAYED]
    if function == "check":
        return [*WHO, *(each for each in SOURCES if each.name != "system"), *SCENE.values()]
    return list(OPTIONS.values())
