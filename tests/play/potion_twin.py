"""The potion duel, solved by value iteration in NumPy, and a game in which one fighter plays so."""

from pathlib import Path

import numpy as np

POTIONS = Path(__file__).parents[2] / "examples/games/potions.py"
LIFE = 20


def best_play():
    """By my life and potions, and then my foe's: 0 to strike, 1 to smash and 2 to drink."""
    wins, life = np.full((LIFE + 1, 3, LIFE + 1, 3), 0.5), np.arange(LIFE + 1)
    for _ in range(200):
        wins[0], wins[:, :, 0] = 0, 1
        after = 1 - wins.transpose(2, 3, 0, 1)
        after[:, :, 0] = 1
        blows = [
            (1 - hit) * after
            + hit * np.mean([after[:, :, (life - plus - die).clip(0)] for die in range(1, 9)], 0)
            for hit, plus in ((0.6, 2), (0.35, 8))
        ]
        heals = [4 + one + other for one in range(1, 5) for other in range(1, 5)]
        drink = np.zeros_like(wins)
        drink[:, 1:] = np.mean([after[(life + each).clip(0, LIFE), :2] for each in heals], 0)
        wins = np.max([*blows, drink], 0)
    return np.argmax([*blows, drink], 0), wins[LIFE, 2, LIFE, 2]


def with_a_master(path):
    """A fighter whose stat `master` is set plays by the table, and is asked nothing."""
    rules = POTIONS.read_text().replace(
        "    speed: int = 0\n", "    speed: int = 0\n    master: bool = False\n"
    )
    rules = rules.replace(
        'may(me, "drink")', '(best(me, fight.foe) == 2 if me.master else may(me, "drink"))'
    )
    rules = rules.replace(
        "smashes = choose", "smashes = best(me, foe) == 1 if me.master else choose"
    )
    path.write_text(f"""{rules}

BEST = {best_play()[0].ravel().tolist()}


def best(me, foe):
    return BEST[(((20 - me.lost) * 3 + 2 - me.drunk) * 21 + 20 - foe.lost) * 3 + 2 - foe.drunk]
""")
    return path
