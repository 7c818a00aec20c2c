"""The words that tables, charts and pages share. Each study and analysis has its own sentences.

terms      one word for each outcome, measure, option and stat
naming     what a result calls its games, entries and match-ups
summary    puts an answer's opening summary together
comparing  some rows' figures as a clause
layouts    tables for a reader, such as one with the games side by side
"""

from shootout.results.words.summary import Words
from shootout.results.words.terms import Quantity

__all__ = ["Quantity", "Words"]
