"""Balancing a list of weapons, armours or fighters, by setting its entries against each other.

listing      the list: its options, entries, tiers and situations
arena        the duels between any two of its entries
finding      what the findings about a list share
tournament   how strong each entry is; with ratings
price        what each should cost; with price_line and price_words
rebalance    the least change that meets some goals; with goals, changes, twins, order, forecasts,
             search, repricing, obstacles and rebalance_words
patch_notes  what the differences between two sheets or rules did; with patch and patch_words
writing      the sheet, written back
"""
