"""All that a game's rules are written with. The guide is docs/rules.md.

states       what changes in play: a fighter's state, and a wound
choices      what rules ask of a player
lasting      resources and statuses
holding      stats that are small tables
hooks        the functions of a game that are played, and so compiled
preparing    the ordinary Python that runs before the dice, and what it gives
sheet        one entry's stats, each with its source
switches     the constants, rulings and tables that a house rule may change
tables       from tables as a book prints them to those that rules look things up in
table_forms  how a variant's tables are read and written
variants     house rules as data
system       a game, as the rest of Shootout sees it
stats        what a game's classes declare
state_class  makes the class of its fighters in play
stated       prepares a game that has no `prepare`, straight from its stats
guarding     checks what a designer's `prepare` and its like give
reading      finds which functions and names a game's rules reach
slips        finds what Python lets pass in a file, though it would not be played
building     makes a System of a game's names
loading      from a file or a notebook to that System
"""

from shootout.catalogue import Spec
from shootout.dice.rolls import Dice, Pool, Roll, on_table, pooled, roll, showing, under
from shootout.errors import NotCovered
from shootout.game.choices import choose, choose_together, may
from shootout.game.lasting import LONG_REST, SHORT_REST, Status, Uses
from shootout.game.loading import define
from shootout.game.preparing import Annex, Clock, Matchup, Measure, Pace, Prepared, Quirk
from shootout.game.sheet import Sheet, nearest
from shootout.game.states import FOREVER, FighterState, WoundState
from shootout.game.switches import Switches, book, by_name, by_number, by_roll, house, ruling
from shootout.game.tables import spread

__all__ = [
    "FOREVER",
    "LONG_REST",
    "SHORT_REST",
    "Annex",
    "Clock",
    "Dice",
    "FighterState",
    "Matchup",
    "Measure",
    "NotCovered",
    "Pace",
    "Pool",
    "Prepared",
    "Quirk",
    "Roll",
    "Sheet",
    "Spec",
    "Status",
    "Switches",
    "Uses",
    "WoundState",
    "book",
    "by_name",
    "by_number",
    "by_roll",
    "choose",
    "choose_together",
    "define",
    "house",
    "may",
    "nearest",
    "on_table",
    "pooled",
    "roll",
    "ruling",
    "showing",
    "spread",
    "under",
]
