"""An encounter: duel after duel for one party, between fighters who have gear and a place.

The duel's engine plays each fight. This package swaps in the choices that a duellist lacks.

records  the plan of a night, and what is kept of each fighter
arming   from fighters and their gear to the plan of a fight
tactics  whom to attack, with what, and when to give first aid
resting  wounds before the night, and the time between fights
night    the trial, and what it counts
"""
