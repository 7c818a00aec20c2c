"""A mistake names its line in the designer's file. Here that line is marked with #!."""

import pytest

import shootout as so
from game.playing import HEAD, assert_told, attack, exact, job_of, written
from shootout.studies.exact import too_many_states

HITS = attack("return True")

IN_ATTACK = [
    ("if roll('d6') > 3 #!\n    pass", "SyntaxError"),
    ("foe.lost += weapon.bonsu #!", "Did you mean 'bonus'"),
    ("foe.lost += (\n    1\n    + foe.sok #!\n)", "Did you mean 'soak'"),
    ("foe.wounds += 1 #!", "declared in the class Fighter, Armour or State"),
    ("foe.lost += me.bonus #!", "write weapon.bonus"),
    ("foe.lost += weapon.soak #!", "write me.soak or foe.soak"),
    ("foe.lost += Weapon.bonus #!", "only declares stats"),
    ("foe.lost += foe.armour.soak #!", "as in foe.soak"),
    ("foe.lost += foe.weapon.bonis #!", "Did you mean 'bonus'"),
    ("foe.lost += max(weapon.damage) #!", "Roll them first"),
    ("setattr(foe, 'lost', 1) #!", "named in full"),
    ("foe.lost += at.range #!", "range_m"),
    ("foe.lost += rol('d6') #!", "Did you mean 'roll'"),
    ("foe.lost += rond(1.5) #!", "Did you mean 'round'"),
    ("foe.hit_points -= 1 #!", "stats never change"),
    ("weapon.bonus = 1 #!", "stats never change"),
    ("foe.down == True #!", "changes nothing"),
    ("foe.lost += weapon.damage #!", "Roll them first"),
    ("foe.lost += roll(20) #!", "Write them as text"),
    ("foe.lost += roll(weapon.element) #!", "declare a stat as Dice"),
    ("foe.lost += roll('2d6+') #!", "cannot read '+'"),
    ("foe.lost += roll('d6', 2, 3) #!", "Write it as roll(dice, times=1"),
    ("foe.lost += roll('d6', count=2) #!", "Write it as roll(dice, times=1"),
    ("foe.lost += roll() #!", "Write it as roll(dice, times=1"),
    ("foe.lost += roll(f'{weapon.bonus}d6') #!", "times=n"),
    ("foe.lost += random.randint(1, 6) #!", "All chance comes from roll"),
    ("print(foe.lost) #!", "shootout explain"),
    ("foe.down = weapon.element == 'fier' #!", "Did you mean 'fire'"),
    ("kind = weapon.element\nfoe.down = kind in ('ice', 'fier') #!", "Did you mean 'fire'"),
    ("foe.down = weapon.element > 1 #!", "needs a number, and has a word"),
    ("foe.lost = min() #!", "give min or max a default"),
    ("foe.lost = max([]) #!", "give min or max a default"),
    ("foe.lost = sum() #!", "Write it as sum(items"),
    ("foe.lost = roll('d6', purpose='damage') #!", "needs a Roll"),
    ("foe.lost = (1, 10**30)[roll('d2') - 1] % 7 #!", "15 digits"),
    ("foe.down = isinstance(foe.lost, int) #!", "cannot call"),
    ("foe.lost = sum(reversed((1, 2), 3)) #!", "cannot use"),
    ("foe.lost = sum({1, 2}) #!", "no order"),
    ("foe._who = 9 #!", "may only read it"),
    ("if roll('d6') > 3:\n    x = 1\nfoe.lost = x #!", "x may have no value here"),
    ("if roll('d6') > 3:\n    t = {1: 2}\nfoe.lost = t[1] #!", "t may have no value here"),
    ("foe.lost = 12345678901234567 % 2 #!", "up to 15 digits"),
    ("x += 1 #!", "x has no value yet"),
    ("x, y = 1, 2, 3 #!", "needs 2 values"),
    ("dice = []\ndice.append(roll('d6')) #!", "A table never changes"),
    ("dice = [1, 2]\ndice[0] = 3 #!", "a table never changes"),
    ("t = [[y for y in range(x)] for x in range(foe.lost)] #!", "cannot be kept"),
    ("foe.lost = len({roll('d6'), roll('d6')}) #!", "must be fixed"),
    ("for _ in weapon.bonus: #!\n    pass", "write range(n)"),
    ("try: #!\n    pass\nfinally:\n    pass", "cannot use `try:`"),
    ("global COUNT #!", "class State"),
]
IN_PLAY = [
    ("foe.lost = 6 // (roll('d6') - 1) #!", "divides by zero"),
    ("foe.lost = 6 // 0 #!", "divides by zero"),
    ("foe.lost = roll('d6') / 2 #!", "State holds whole numbers"),
    ("foe.lost = 10 ** 9 #!", "nine digits"),
    ("foe.lost = 10 ** 10 ** 10 #!", "too large"),
    ("foe.lost = roll('d6', times=weapon.weight) #!", "whole number"),
    ("foe.lost = roll('d6', times=999) #!", "so many times"),
    ("foe.lost = (1, 2, 3)[roll('d3')] #!", "no entry"),
    ("foe.lost = max(x for x in (1, 2) if x > roll('d2')) #!", "give min or max a default"),
    ("for _ in range(weapon.weight): #!\n    pass", "whole number"),
    ("while foe.lost < 5: #!\n    foe.harmed = True", "that this one ends"),
    ("foe.lost = [x for x in (1, 2) if x > foe.lost][10**14] #!", "no entry"),
    ("foe.lost = sum([1 + x for x in range(300 + foe.lost)]) #!", "256 items"),
    ("a, b = roll('d6'), 6\nfoe.lost = 3 ** (a * b) % 10 #!", "too large"),
    ("assert roll('d6') < 6 #!", "assertion failed"),
]
ELSEWHERE = [
    ("def attack(me, foe): #!\n    return True", "attack(me, foe, weapon, at)"),
    ("def attack(me, foe, weapon, at): #!\n    foe.lost += 1", "must return its answer"),
    (
        "def attack(me, foe, weapon, at): #!\n    if foe.lost:\n        return True",
        "may end without",
    ),
    (attack("if foe.lost:\n    return True\nreturn None #!"), "has None"),
    (attack("return half(1, 2) #!") + "def half(x):\n    return x // 2", "too many"),
    (attack("return half(1)") + "def half(x):\n    return y // 2 #!", "Unknown name 'y'"),
    ("from statistics import mean\n" + attack("return mean([1, 2]) #!"), "cannot call"),
    ("del roll\n" + attack("return roll('d6') #!"), "from shootout.game import roll"),
    ("def same(f):\n    return f\n@same #!\n" + HITS, "decorator"),
    (HITS + "def initative(me): #!\n    return 1", "Did you mean initiative"),
    (HITS + "def ready(me): #!\n    me.stunned = False", "must return its answer"),
    (attack("return f(x for x in (1, 2)) #!") + "def f(g):\n    return sum(g)", "a generator"),
    (attack("return f(1)") + "def f(x):\n    return f(x) #!", "calls itself"),
    ("BIG = 1, 10**30\n" + attack("return BIG[roll('d2') - 1] % 7 #!"), "15 digits"),
    (HITS + "def treat(me, care):\n    me.down = care == 'doctor' #!", "medic"),
    (HITS + "def turn(me, fight):\n    fight.atack(fight.foe) #!", "Did you mean 'attack'"),
    (HITS + "def turn(me, fight):\n    fight.attack(fight.foes) #!", "needs a fighter"),
    (
        HITS + "def turn(me, fight):\n    attack(me, fight.foe, fight.weapon, fight.at) #!",
        "fight.attack",
    ),
    (HITS + "def turn(me, fight):\n    while True: #!\n        fight.attack()", "this one ends"),
    (HITS + "def turn(me, fight):\n    while not fight.foe.down: #!\n        pass", "one ends"),
    (
        HITS + "def turn(me, fight):\n"
        "    hurt = min((x for x in fight.allies if x.lost), key=lambda x: x.lost)\n"
        "    hurt.lost = 0 #!",
        "Test for None",
    ),
]
DECLARED = [
    ("bonus = 2", "has no type"),
    ("bonus: int = 2.5", "whole number"),
    ("bonus: list = []", "must be an int"),
    ("Bonus: int = 2", "lower case"),
    ("bonus: Dice = '2x'", "cannot read"),
    ("bonus: Literal['a', 'b'] = 'c'", "'c'"),
]


@pytest.mark.parametrize(("body", "words"), IN_ATTACK)
def test_in_an_attack(tmp_path, body, words):
    assert_told(written(tmp_path, attack(f"{body}\nreturn True")), words)


@pytest.mark.parametrize("options", [{"exact": True}, {"trials": 100}], ids=str)
@pytest.mark.parametrize(("body", "words"), IN_PLAY)
def test_in_play(tmp_path, body, words, options):
    assert_told(written(tmp_path, attack(f"{body}\nreturn True")), words, so.fight, **options)


@pytest.mark.parametrize(("text", "words"), ELSEWHERE)
def test_in_another_function(tmp_path, text, words):
    assert_told(written(tmp_path, text), words, trials=100)


@pytest.mark.parametrize(("field", "words"), DECLARED)
def test_in_a_stat(tmp_path, field, words):
    assert_told(written(tmp_path, HITS, head=HEAD.replace("bonus: int = 2", f"{field} #!")), words)


@pytest.mark.parametrize(
    ("fields", "words"),
    [
        ("left: int = 10", "starts at zero"),
        ("left: float", "an int or a bool"),
        ("down: bool", "own flags"),
        ("soak: int", "also in Armour"),
        ("hits: int", "means something else"),
        ("scars: Annotated[list[int], 1000]", "1,000 fields"),
    ],
)
def test_in_the_state(tmp_path, fields, words):
    assert_told(written(tmp_path, HITS, head=HEAD.replace("marked: bool", f"{fields} #!")), words)


def test_a_loop_that_rolls_for_ever(tmp_path):
    path = written(tmp_path, attack("while roll('d6') < 7: #!\n    pass\nreturn True"))
    assert_told(path, "that this one ends", trials=100)
    assert_told(path, "this one ends", lambda system: too_many_states(job_of("compare", system)))


def test_a_mistake_that_play_never_reaches_is_none(tmp_path):
    path = written(tmp_path, attack("n = roll('d4') - 1\nreturn n > 0 and 6 // n > 2"))
    assert exact(so.compare, path).p_hit == pytest.approx(1 / 2)


def test_a_function_that_only_a_generator_calls_is_not_taken_for_misspelt(tmp_path):
    bleeds = "def bleeds(x):\n    return roll('d2') == x"
    path = written(tmp_path, attack("return all(bleeds(x) for x in (1, 2))"), bleeds)
    assert exact(so.compare, path).p_hit == pytest.approx(1 / 4)
