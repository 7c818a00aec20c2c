"""Turns a result or a finding into plain sentences. Tables, charts and pages all speak with these.

terms           one word for each outcome, measure, option and stat
naming          what a result calls its games, entries and match-ups, and what was asked
finding         what was found, with its margin
armoury         the same, for a whole list
armoury_tables  and its tables
layouts         tables for a reader, such as one with the games side by side
"""

from shootout.results.words.finding import Quantity, Words

__all__ = ["Quantity", "Words"]
