"""A trial as a chain of states, in the order that the work is done:

interning  numbers distinct states, and distinct questions
moves      traces the rules from a state; the only part that is compiled for each system
flow       boils the traced trees down, and lets chance flow through them
growing    runs those two by turns, as far as enough chance reaches
exact      reads an exact result off the chain
course     lays the chain out as a table
walk       the kernel that follows the table with really rolled dice
playing    runs that kernel, and hands the trials that leave the table to the block kernel
"""
