"""How good play uses each option.

weighing  the command, which bans each option in turn
watching  replays trials, and notes each choice with what its player could see
shares    how often each option is taken
advice    rules of thumb, found from those choices
finding   the answer, in words and tables
"""
