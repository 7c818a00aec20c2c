"""The studies of fights under plain play, for tests of rules. Good play is tested in play/."""

from functools import partial

import shootout as so

fight = partial(so.fight, play="plain")
duel = partial(so.duel, play="plain")
encounter = partial(so.encounter, play="plain")
explain = partial(so.explain, play="plain")
