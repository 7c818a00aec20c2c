"""Rates monsters by how they play.

placing  the command, which reads the ratings and puts each monster among the others
ladder   each monster's strength, from the numbers at which it fights a party evenly
curve    from strength to rating
finding  the answer, in words and tables
"""
