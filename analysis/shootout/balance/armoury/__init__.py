"""Balancing a whole list of weapons or armours, by setting its entries against each other.

listing      the list: its entries, tiers and situations
arena        the duels between any two of its entries
ratings      from a table of duels to win rates, ratings, picks and circles
tournament   how strong each entry is
price        what each should cost
goals        what a rebalance aims at
changes      what it may change
twins        what it must keep distinct
search       the least of those changes that meets the goals
rebalance    that search, confirmed on fresh dice
obstacles    what stands in its way
patch        what differs between two sheets or two rules files
patch_notes  what those differences did
writing      the sheet, written back
"""
