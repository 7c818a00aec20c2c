"""From the fighters of one fight, with their gear and places, to its plan."""

from collections import Counter
from collections.abc import Sequence
from functools import reduce
from itertools import groupby
from operator import or_
from typing import Any, NamedTuple, cast

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario, Scene
from shootout.combat.manners import Freedom, with_manners
from shootout.combat.passive import worth, worths
from shootout.combat.plan import (
    BLOODIED,
    DOWN,
    ENDLESS,
    REACH,
    TARGETING,
    Arm,
    Attack,
    Care,
    Fight,
    Role,
)
from shootout.combat.striking import CAUGHT
from shootout.combat.translating import Translated, Translator, waits
from shootout.compiler.records import word_key
from shootout.errors import NotCovered
from shootout.game.stated import DEFAULT_WEAPON
from shootout.options import REGIONS, Region

CLOSING = "closing to melee"
REACH_M = REACH / 100
NEXT_TO_NO_CHANCE = 0.05
CLOSE_ENOUGH_M, RUNG = 10, 1.5  # the nearest range that a gun closes to, and the ratio to the next
THROW = '{"action": "attack", "weapon": "grenade"}'
HIDDEN: dict[str, tuple[Region, ...]] = {
    "half": ("groin", "legs"),
    "most": ("torso", "groin", "legs"),
}


class Member(NamedTuple):
    """Of a side."""

    fighter: Fighter
    armour: tuple[Armour, ...]
    weapons: tuple[Weapon | None, ...]  # by slot
    scene: Scene  # how they attack. Its range is their distance, and its cover their own
    targeting: str
    surprised: bool
    stocks: tuple[int | None, ...] = (None,)
    barrier: Armour | None = None  # what their cover is made of
    arrives: int = 1  # the round
    tends: str = ""
    wounds: int = 0
    wounded_by: Weapon | None = None
    freedom: Freedom | None = None  # none for one who plays plainly
    holstered: bool = False
    cover_near: bool = False  # they begin outside their cover

    @property
    def name(self) -> str:
        """As a choice of target names them."""
        weapon = self.weapons[0].name if self.weapons[0] else DEFAULT_WEAPON
        return self.fighter.name + f" ({weapon})" * (weapon != DEFAULT_WEAPON)

    @property
    def has_choices(self) -> bool:
        judges = self.targeting in ("weakest", "most dangerous")
        return judges or any(self.weapons[1:]) or self.barrier is not None


class Throwing(NamedTuple):
    """Our rulings on a grenade, in metres."""

    throw_m: float = 0.0
    near_m: float = 0.0
    far_m: float = 0.0


class Arming:
    """Fighters who are alike share a role. With no `throwing` it is a duel's, in which an attack
    that can never reach is not covered."""

    def __init__(self, translator: Translator, max_ticks: int, throwing: Throwing | None = None):
        self._translator, self._max_ticks, self._throwing = translator, max_ticks, throwing
        self._is_weighed = self._is_played = False
        self._kinds: dict[Member, int] = {}
        self.house_rules: dict[str, None] = {}
        self.caveats: dict[str, None] = {}

    def fight(self, party: Sequence[Member], foes: Sequence[Member], **rest: Any) -> Fight:
        has_options = self._translator.system.guns or len(party) + len(foes) > 2
        self._is_weighed = any(
            each.has_choices or (each.freedom and has_options) for each in (*party, *foes)
        )
        self._is_played = any(each.freedom for each in (*party, *foes))
        self._kinds = _kinds(party, foes)
        roles, clock = (
            (*self._roles(party, foes), *self._roles(foes, party)),
            self._translator.clock,
        )
        busy = reduce(or_, (role.acts for role in roles), 1 << clock.ticks - 1)
        sustains = "suppression in a duel" in self.house_rules
        gaps = waits(2**clock.ticks - 1 if sustains else busy, clock.ticks)
        return Fight(roles, len(party), clock.first_tick, gaps, self._max_ticks, **rest)

    def _roles(self, side: Sequence[Member], enemies: Sequence[Member]) -> list[Role]:
        kinds, foes = list(dict.fromkeys(side)), list(dict.fromkeys(enemies))
        roles = {each: self._role(each, 2 * place, foes) for place, each in enumerate(kinds)}
        return [roles[each] for each in side]

    def _role(self, me: Member, column: int, foes: list[Member]) -> Role:
        assert me.weapons[0]
        weapons, kind = self._translator.weapons(me.fighter, me.weapons[0]), self._kinds[me]
        first = self._translator.carried(me.fighter, me.weapons[0])[0]
        name, me = me.name, me._replace(weapons=(first, *me.weapons[1:]))
        held = zip(me.weapons[:2], me.stocks, strict=False)
        arms = [self._arm(me, weapon, stock, foes) if weapon else Arm() for weapon, stock in held]
        arms += [self._grenade(me, each, foes) for each in me.weapons[2:] if each]
        while not arms[-1].stock and arms[1:]:
            arms.pop()
        wounding = None
        if me.wounded_by:
            bare = Scenario(me.wounded_by, (), me.fighter, me.fighter, Scene(given_hit=True))
            wounding = self._leaning(self._translator.translate(bare)).attack
        return self._translator.role(me.fighter, me.armour, me.scene)._replace(
            arms=tuple(arms),
            weapons=weapons,
            name=name if self._is_played else "",
            kind=kind * self._is_played,
            is_holstered=me.holstered,
            has_cover_near=me.cover_near and me.scene.cover != "none",
            column=column,
            distance=round(100 * me.scene.range_m),
            targeting=TARGETING.index(me.targeting),
            is_surprised=me.surprised,
            arrives=me.arrives,
            tends=cast(Care, me.tends),
            wounds=me.wounds,
            wounded_by=wounding,
        )

    def _leaning(self, made: Translated) -> Translated:
        self.house_rules |= dict.fromkeys(made.house_rules)
        return made

    def _is_blade(self, weapon: Weapon | None) -> bool:
        """Must its bearer close in?"""
        return weapon is not None and weapon.kind == "melee" and self._translator.system.guns

    def _arm(self, me: Member, weapon: Weapon, stock: int | None, foes: list[Member]) -> Arm:
        is_blade, against = self._is_blade(weapon), list[tuple[Attack, ...]]()
        if stock:
            me = me._replace(scene=me.scene._replace(burst=min(me.scene.burst, stock)))
        for foe in foes:
            in_cover = not is_blade and foe.scene.cover != "none"
            steps = self._steps(me, weapon, foe, foe.scene.cover if in_cover else "none")
            leaves = in_cover and (
                foe.cover_near or self._may_close(foe, me) or any(map(self._is_blade, foe.weapons))
            )
            exposed = self._steps(me, weapon, foe, "none") if leaves else steps
            against += (tuple(each.attack for each in own) for own in (steps, exposed))
        made = steps[-1]
        leans_on = {
            "reload time": made.capacity and made.pace.reload,
            "suppression in a duel": any(
                way.sustained for own in against for step in own for way in (step, *step.ways)
            ),
            CLOSING: made.attack.to_close,
        }
        self.house_rules |= dict.fromkeys(rule for rule in leans_on if leans_on[rule])
        arm = made.arm(
            self._max_ticks,
            ENDLESS if stock is None or is_blade else stock,
            is_blade,
            me.freedom is not None,
        )
        return arm._replace(against=tuple(against))

    def _steps(self, me: Member, weapon: Weapon, foe: Member, cover: str) -> list[Translated]:
        """The attack at the starting range, and at each nearer one if either can close in."""
        pair = _pair(me, weapon, foe, cover)
        if cover != "none" and foe.barrier:
            pair = self._aimed_or_through(pair, foe.barrier)
        closer = next((each for each in (foe, me) if any(map(self._is_blade, each.weapons))), None)
        if closer and weapon.kind != "melee" and pair.scene.range_m > REACH_M:
            steps = self._closing(pair, me, closer, me if closer is foe else foe)
        elif weapon.kind != "melee" and (self._may_close(me, foe) or self._may_close(foe, me)):
            steps = self._rungs(pair, me, foe)
        else:
            steps = [self._at_range(pair, me) if self._throwing else self._at(pair, me)]
        if steps[0].attack.is_out_of_range and self._throwing:
            self.house_rules["waiting when out of range"] = None
        self.caveats |= dict.fromkeys(self._translator.caveats(pair, steps[0].attack, in_duel=True))
        return [*map(self._leaning, steps)]

    def _at(self, pair: Scenario, me: Member | None, range_m: float | None = None) -> Translated:
        """With the manners that are open to `me`."""
        if range_m is not None:
            pair = pair._replace(scene=pair.scene._replace(range_m=range_m))
        translator, freedom = self._translator, me.freedom if me and self._is_weighed else None
        slot = (
            ""
            if not (me and any(me.weapons[1:]))
            else "main"
            if pair.weapon is me.weapons[0]
            else "sidearm"
        )
        entries = map(id, (pair.weapon, pair.target, pair.shooter, *pair.armour))
        key = translator.system, pair.scene, freedom, slot, self._is_weighed, *entries
        if freedom and key in translator.known:
            return translator.known[key][0]  # type: ignore[no-any-return]
        made = translator.translate(pair, in_duel=True)
        if freedom:
            made = with_manners(translator, pair, made, freedom, slot, in_duel=True)
        elif self._is_weighed:
            drops = worths(translator, [(pair, made)])[0]
            made = _with(made, worth=drops, best=drops, best_aim=made.attack.aim, best_unaimed=0.0)
        if made.pace.worse_one_handed and not pair.scene.one_handed:
            single = self._at(pair._replace(scene=pair.scene._replace(one_handed=True)), me)
            made = _with(made, one_handed=single.attack)
        if freedom:
            translator.known[key] = made, pair  # which keeps those ids from being used again
        return made

    def _at_range(self, pair: Scenario, me: Member | None) -> Translated:
        try:
            return self._at(pair, me)
        except NotCovered:
            return _out_of_range(self._at(pair, me, REACH_M))

    def _closing(self, pair: Scenario, me: Member, closer: Member, met: Member) -> list[Translated]:
        """Fire is held while it has next to no chance, and while over half the magazine would be
        gone before the foe arrives."""
        blade = next(each for each in closer.weapons if each and self._is_blade(each))
        charge = self._at(_pair(closer, blade, met, "none"), None)
        mine, theirs = (
            self._translator.role(e.fighter, e.armour, e.scene).acts for e in (me, closer)
        )
        approach, stride, whole = charge.pace.approach, charge.attack.stride, pair.scene.range_m
        steps, is_hopeless = list[Translated](), False
        for step in range(min(approach, self._max_ticks), -1, -1):
            if is_hopeless and step:  # and so it is from further off
                steps.append(steps[-1])
                continue
            # Counted back from the first blow, or a longer run could end in a worse last shot.
            left_m = REACH_M + (approach - step) * stride / 100
            try:
                now = self._at(pair, me, whole if step == 0 < approach else min(left_m, whole))
            except NotCovered:
                if not steps:
                    raise
                now = _out_of_range(steps[-1])
            if steps:
                pace, actions = now.pace, (approach - step) * mine.bit_count() // theirs.bit_count()
                magazine = now.capacity and max(now.capacity // (pace.rounds * pace.volleys), 1)
                runs_dry = 0 < magazine <= 2 * actions * max(pace.sustained, 1)
                is_hopeless = is_hopeless or now.attack.is_out_of_range
                is_hopeless = (
                    is_hopeless or worth(self._translator, pair, now).hits < NEXT_TO_NO_CHANCE
                )
                ways = tuple(
                    way._replace(holds_fire=runs_dry or is_hopeless) for way in now.attack.ways
                )
                now = _with(now, holds_fire=runs_dry or is_hopeless, ways=ways)
            steps.append(now)
        self.house_rules[CLOSING] = None
        found, taken = [], 0
        for each, alike in groupby(reversed(steps)):
            taken += len([*alike])
            found.append(_with(each, until=taken * stride if taken < len(steps) else ENDLESS))
        return found

    def _may_close(self, me: Member, foe: Member) -> bool:
        """With a gun. Nobody does where a blade is about."""
        is_far = me.scene.range_m + foe.scene.range_m > CLOSE_ENOUGH_M * RUNG
        has_blade = any(map(self._is_blade, (*me.weapons, *foe.weapons)))
        return self._translator.system.guns and me.freedom is not None and is_far and not has_blade

    def _rungs(self, pair: Scenario, me: Member, foe: Member) -> list[Translated]:
        """The starting range, and then those of a ladder. Each holds until the next is nearer."""
        whole = pair.scene.range_m
        ladder = (round(CLOSE_ENOUGH_M * RUNG**n) for n in range(40, -1, -1))
        ranges = [whole, *(each for each in ladder if each * RUNG**0.5 < whole)]
        steps = [self._at(pair, me, ranges[-1])]
        for range_m, nearer in zip(ranges[-2::-1], ranges[::-1], strict=False):
            try:
                made = self._at(pair, me, range_m)
            except NotCovered:
                made = _out_of_range(steps[-1])
            stride = round(100 * made.pace.stride_m) * self._may_close(me, foe)
            until = round(100 * (whole - (range_m * nearer) ** 0.5))
            steps.append(_with(made, until=until, stride=stride))
        self.house_rules["closing the range"] = None
        return steps[::-1]

    def _aimed_or_through(self, aimed: Scenario, barrier: Armour) -> Scenario:
        """At what shows, or at the whole foe with the cover as armour if that is deadlier."""

        def behind(regions: tuple[Region, ...]) -> Scenario:
            layer = barrier.model_copy(update={"covers": regions, "weight_kg": None})
            scene = aimed.scene._replace(cover="none")
            return aimed._replace(armour=(*aimed.armour, layer), scene=scene)

        def drops_a_hit(pair: Scenario, until: int) -> float:
            scene = Scene(range_m=pair.scene.range_m, location=pair.scene.location, given_hit=True)
            pair = pair._replace(scene=scene)
            return worth(self._translator, pair, self._translator.translate(pair), until).drops

        through, usual = behind(HIDDEN[aimed.scene.cover]), self._at_range(aimed, None).attack
        if usual.is_out_of_range or self._at(through, None).attack.worth <= usual.worth:
            return aimed
        # Else a wall that stops everything would be a way round the penalty for cover. Nor does it
        # pass on the blow, as a vest does.
        if any(
            4 * drops_a_hit(behind(REGIONS), n) < drops_a_hit(aimed, n) for n in (DOWN, BLOODIED)
        ):
            return aimed
        self.house_rules["shooting through cover"] = None
        return through

    def _grenade(self, me: Member, grenade: Weapon, foes: list[Member]) -> Arm:
        """Its attacks are the throw, each with the bursts that may follow."""
        placing, (throw_m, *bursts_m) = self._translator.system.thrown, self._throwing or Throwing()
        if placing is None:
            self.house_rules["no grenades"] = None
            return Arm()
        thrown = placing.model_copy(update={"max_range_m": throw_m})
        me, against = me._replace(scene=Scene(range_m=me.scene.range_m)), []
        for foe in foes:
            throw = self._at_range(pair := _pair(me, thrown, foe, "none"), None)
            well = worth(self._translator, pair, throw).hits
            for cover in (foe.scene.cover, "none"):
                near, far = (self._burst(me, grenade, foe, cover, metres) for metres in bursts_m)
                share = well * (near.worth + CAUGHT * far.worth) + (1 - well) * far.worth
                way = throw.attack._replace(
                    worth=share, best=share, near=near, far=far, label=THROW
                )
                against.append((way._replace(ways=(way,)),))
        self.house_rules["thrown grenades"] = None
        return Arm(tuple(against), me.stocks[-1] or 0, capacity=1)

    def _burst(self, me: Member, grenade: Weapon, foe: Member, cover: str, metres: float) -> Attack:
        pair = Scenario(
            grenade, foe.armour, foe.fighter, me.fighter, Scene(range_m=metres, cover=cover)
        )
        burst = self._leaning(self._translator.translate(pair))
        return burst.attack._replace(worth=worth(self._translator, pair, burst, actions=1).drops)


def _kinds(party: Sequence[Member], foes: Sequence[Member]) -> dict[Member, int]:
    """Numbers by name and side, so that a policy serves in any fight. Sides that mirror each other
    share theirs, and so play alike."""
    placed = [
        [each._replace(scene=each.scene._replace(range_m=0)) for each in side]
        for side in (party, foes)
    ]
    is_level = all(len({each.scene.range_m for each in side}) == 1 for side in (party, foes))
    is_mirror = is_level and Counter(placed[0]) == Counter(placed[1])
    sides = (0, party), (not is_mirror, foes)
    return {each: 2 * word_key(each.name) + side for side, members in sides for each in members}


def _with(made: Translated, **changes: Any) -> Translated:
    """What places a step on its ladder holds for one hand too."""
    placing = {name: changes[name] for name in ("until", "stride", "holds_fire") if name in changes}
    single = made.attack.one_handed and made.attack.one_handed._replace(**placing)
    return made._replace(attack=made.attack._replace(one_handed=single)._replace(**changes))


def _out_of_range(nearer: Translated) -> Translated:
    return _with(nearer, is_out_of_range=True, worth=0.0, best=0.0, one_handed=None)


def _pair(me: Member, weapon: Weapon, foe: Member, cover: str) -> Scenario:
    scene = me.scene._replace(range_m=me.scene.range_m + foe.scene.range_m, cover=cover)
    return Scenario(weapon, foe.armour, foe.fighter, me.fighter, scene, shooter_armour=me.armour)
