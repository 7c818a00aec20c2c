"""Armies: what each unit should cost, and which lists are worth bringing.

An army is a number for each unit of a roster, so it has no order.
"""
