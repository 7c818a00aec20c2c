"""The rule systems, and the interface that each implements.

Every system's folder has the same core:

    switches      tables, and the rulings that a table might play otherwise
    stats         from a catalogue entry to the system's own stats
    translate     from a match-up to a cell
    records       the rolls, the cell, a fighter's condition and a wound
    attack        the roll to hit, and the wound
    effects       what the wound does to its victim
    rounds        what happens between attacks
    relevance     which parts of a fighter's condition can change what a study finds
    quirks        the rules whose results would surprise a player, and when each bites
    calculators/  formulas for direct use, and the folder's only public part
"""
