"""Plays compiled programs, and counts what comes of them. It knows no rule of any fight.

trial     the record that every program begins with: its dice, counters and row of measures
job       a trial's class and its data
counting  from rows of measures to how often each took each value
programs  a trial's class, compiled
playing   plays trials one by one
graph     the states at which a trial rolls, and the exact chances that flow through them
solving   exact results, with best play where there are choices
offers    how a program puts a choice to whoever plays it
policy    what a player has learned, and playing by it
learning  trains a policy, and a rival to check it
walking   follows a graph with really rolled dice, from table to table
run       shares jobs out among threads, each by its quickest way
plain     plays one trial in plain Python
kernels/  the Numba kernels under all of these
"""
