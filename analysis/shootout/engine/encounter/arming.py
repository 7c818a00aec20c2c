"""From the fighters of one fight, with their gear and places, to their cells and roles."""

from collections.abc import Sequence
from functools import partial
from typing import NamedTuple

from shootout.catalogue import Armour, Fighter, Weapon
from shootout.catalogue.scenario import Scenario, Scene
from shootout.engine.cells import REACH_M, Cells, out_of_range
from shootout.engine.encounter.records import ENDLESS, MOST_MATCHES, TARGETING, Arm, Role
from shootout.engine.encounter.tactics import CAUGHT
from shootout.engine.job import CERTAIN, Terms
from shootout.engine.translating import Translated
from shootout.engine.worth import chance_to_hit, drops_a_hit
from shootout.errors import InputError, NotCovered
from shootout.options import CARE, REGIONS, Region

HIDDEN: dict[str, tuple[Region, ...]] = {
    "half": ("groin", "legs"),
    "most": ("torso", "groin", "legs"),
}


class Combatant(NamedTuple):
    fighter: Fighter
    armour: tuple[Armour, ...]
    weapons: tuple[Weapon | None, ...]  # by slot
    stocks: tuple[int | None, ...]
    scene: Scene  # how they attack. Its range is their distance, and its cover their own
    barrier: Armour | None  # what that cover is made of
    targeting: str
    surprised: bool
    arrives: int  # the round, counted from 1
    tends: str
    wounds: int
    wounded_by: Weapon | None


class Throwing(NamedTuple):
    """Our rulings on a grenade, in metres."""

    throw_m: float
    near_m: float
    far_m: float


class Arming:
    """Fighters who are alike share a role."""

    def __init__(self, cells: Cells, throwing: Throwing) -> None:
        self._cells, self._translator, self._throwing = cells, cells.translator, throwing
        self.versus: list[int] = []
        self.caveats: dict[str, None] = {}

    def roles(self, side: Sequence[Combatant], enemies: Sequence[Combatant]) -> list[Role]:
        kinds, foes = list(dict.fromkeys(side)), list(dict.fromkeys(enemies))
        roles = {each: self._role(each, 2 * place, foes) for place, each in enumerate(kinds)}
        return [roles[each] for each in side]

    def _role(self, me: Combatant, column: int, foes: list[Combatant]) -> Role:
        cells, clock, (*held, grenade) = self._cells, self._translator.clock, me.weapons
        arms = [
            self._arm(me, weapon, stock, foes) if weapon else Arm()
            for weapon, stock in zip(held, me.stocks, strict=False)
        ]
        thrown, near, far = self._grenade(me, grenade, foes) if grenade else (Arm(), 0, 0)
        wounding = 0
        if me.wounded_by:
            bare = Scenario(me.wounded_by, (), me.fighter, me.fighter, Scene(given_hit=True))
            wounding = cells.add(self._translator.translate(bare, timed=True))
        return Role(
            arms=(*arms, thrown),
            chooses=bool(arms[1].stock or thrown.stock),
            near_row=near,
            far_row=far,
            column=column,
            distance=round(100 * me.scene.range_m),
            targeting=TARGETING.index(me.targeting),
            surprised=me.surprised,
            arrives=max((me.arrives - 1) * clock.beats - clock.first_beat, 0),
            tends=CARE.index(me.tends),
            wounds=me.wounds,
            wounded_by=wounding,
        )

    def _arm(self, me: Combatant, weapon: Weapon, stock: int | None, foes: list[Combatant]) -> Arm:
        blade = self._cells.is_blade(weapon)
        if stock:
            me = me._replace(scene=me.scene._replace(burst=min(me.scene.burst, stock)))
        own = self._cells.add(self._cells.at(_pair(me, weapon, me, "none"), REACH_M))
        row = []
        for foe in foes:
            exposed = self._attack(me, weapon, foe, "none")
            in_cover = not blade and foe.scene.cover != "none"
            row += [
                self._attack(me, weapon, foe, foe.scene.cover) if in_cover else exposed,
                exposed,
            ]
        return Arm(own, self._row(row), ENDLESS if stock is None or blade else stock, blade)

    def _attack(self, me: Combatant, weapon: Weapon, foe: Combatant, cover: str) -> int:
        """The first of its cells, which leads to the nearer ones if either fighter can close in."""
        cells, pair = self._cells, _pair(me, weapon, foe, cover)
        if cover != "none" and foe.barrier:
            pair = self._aimed_or_through(pair, foe.barrier)
        charge = self._charge(foe, me) or self._charge(me, foe)
        if weapon.kind != "melee" and charge and pair.scene.range_m > REACH_M:
            steps = cells.steps(pair, charge)
            first, place = steps[0], cells.closing(steps, charge.stride)
        else:
            place = cells.add(first := self._at_range(pair))
        if first.terms.out_of_range:
            cells.house_rules["waiting when out of range"] = None
        self.caveats |= dict.fromkeys(self._translator.caveats(pair, first.cell, in_duel=True))
        return place

    def _at_range(self, pair: Scenario) -> Translated:
        try:
            return self._cells.at(pair)
        except NotCovered:
            return out_of_range(self._cells.at(pair, REACH_M))

    def _charge(self, me: Combatant, foe: Combatant) -> Terms | None:
        blades = (weapon for weapon in me.weapons if weapon and self._cells.is_blade(weapon))
        return next((self._cells.at(_pair(me, each, foe, "none")).terms for each in blades), None)

    def _aimed_or_through(self, aimed: Scenario, barrier: Armour) -> Scenario:
        """At what shows, or at the whole foe with the cover as armour if that is deadlier."""

        def behind(regions: tuple[Region, ...]) -> Scenario:
            layer = barrier.model_copy(update={"covers": regions, "weight_kg": None})
            scene = aimed.scene._replace(cover="none")
            return aimed._replace(armour=(*aimed.armour, layer), scene=scene)

        through, usual = behind(HIDDEN[aimed.scene.cover]), self._at_range(aimed).terms
        if usual.out_of_range or self._cells.at(through).terms.worth <= usual.worth:
            return aimed
        # Else a wall that stops everything would be a way round the penalty for cover. Nor does it
        # pass on the blow, as a vest does.
        for bloody in (False, True):
            drops = partial(drops_a_hit, self._translator, bloody=bloody)
            if 4 * drops(behind(REGIONS)) < drops(aimed):
                return aimed
        self._cells.house_rules["shooting through cover"] = None
        return through

    def _grenade(
        self, me: Combatant, grenade: Weapon, foes: list[Combatant]
    ) -> tuple[Arm, int, int]:
        """Its arm, whose cells are of the throw; and the rows of its bursts, near and far."""
        cells, system, (throw_m, *bursts_m) = self._cells, self._translator.system, self._throwing
        if system.thrown is None:
            cells.house_rules["no grenades"] = None
            return Arm(), 0, 0
        thrown = system.thrown.model_copy(update={"max_range_m": throw_m})
        me = me._replace(scene=Scene(range_m=me.scene.range_m))
        throws, nears, fars = list[int](), list[int](), list[int]()
        for foe in foes:
            for cover in (foe.scene.cover, "none"):
                near, far = (self._burst(me, grenade, foe, cover, metres) for metres in bursts_m)
                nears.append(cells.add(near))
                fars.append(cells.add(far))
                cell, terms, _ = self._at_range(_pair(me, thrown, foe, "none"))
                well = chance_to_hit(system, cell, terms)
                share = well * (near.terms.worth + CAUGHT * far.terms.worth)
                terms = terms._replace(worth=round(share + (1 - well) * far.terms.worth))
                throws.append(cells.add(Translated(cell, terms, ("thrown grenades",))))
        own = cells.add(cells.at(_pair(me, thrown, me, "none"), REACH_M)._replace(house_rules=()))
        return Arm(own, self._row(throws), me.stocks[-1] or 0), self._row(nears), self._row(fars)

    def _burst(
        self, me: Combatant, grenade: Weapon, foe: Combatant, cover: str, metres: float
    ) -> Translated:
        scene = Scene(range_m=metres, cover=cover)
        pair = Scenario(grenade, foe.armour, foe.fighter, me.fighter, scene)
        burst = self._translator.translate(pair, timed=True)
        worth = round(CERTAIN * drops_a_hit(self._translator, pair, alone=True))
        return burst._replace(terms=burst.terms._replace(worth=worth))

    def _row(self, cells: list[int]) -> int:
        self.versus += cells
        if len(self.versus) > MOST_MATCHES:
            raise InputError("This fight has too many kinds of fighter. Make more of them alike.")
        return len(self.versus) - len(cells)


def _pair(me: Combatant, weapon: Weapon, foe: Combatant, cover: str) -> Scenario:
    scene = me.scene._replace(range_m=me.scene.range_m + foe.scene.range_m, cover=cover)
    return Scenario(weapon, foe.armour, foe.fighter, me.fighter, scene, shooter_armour=me.armour)
