"""Turns rules, which are written in a part of Python, into machine code. It knows no game.

records      how the fields of records lie in memory
packing      puts the data that rules read into memory
primitives   the few functions that are instructions, and what they do in plain Python
prelude      Python's built-in functions, written in the rules' own language

ir           the typed form of a program: blocks of instructions on registers
values       what the compiler knows of a value, and how two paths' values are joined
sources      finds a function's syntax tree, and names a line of it in an error
builder      writes blocks: branches, loops and failures
arithmetic   numbers, truth and comparison
memory       fields, tables and lists
expressions  reads expressions
calls        reads calls, all of which are inlined
statements   reads statements, and so whole programs
liveness     drops what cannot change a result, and finds the state at each pause
llvm         writes the typed form as LLVM's
machine      compiles that, and keeps it in a cache
"""
