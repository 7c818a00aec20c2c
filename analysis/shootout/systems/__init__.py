"""The three games. Each is written with `shootout.game`, and its `__init__` is its game file.

Every game's folder has the same core:

    switches      tables, and the rulings that a table might play otherwise
    stats         from a catalogue entry to the game's own stats
    preparing     from a match-up to the shot, and from a fighter to the traits, that rules read
    records       the rolls, those two, a fighter's state and a wound
    attack        the roll to hit, and the wound
    effects       what the wound does to its victim
    rounds        what happens between attacks
    quirks        the rules whose results would surprise a player, and when each bites
    calculators/  formulas for direct use, and the folder's only public part
"""
