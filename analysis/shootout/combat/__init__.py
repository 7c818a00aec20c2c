"""One fight loop and the common actions, and the studies that are made of them.

These are written in the rules' own language, and compiled with a game's:

plan        the data of a study: its fighters, their gear and attacks, and when it stops
arena       what one trial keeps of its fight
loop        the order of action, turns and rounds
options     what a fighter could do
players     who makes each choice, and what they can see
good        the player who weighs every option
prospects   how promising each option looks
manners     the ways of using a weapon that are worth a thought
replaying   a trial in plain Python that makes its policy's choices
plain       the player who takes the usual option
actions     doing it
striking    one attack
view        the fight, as a game's `turn` sees it
recovering  bleeding, care and rest
narrating   watches all that, for `explain`
tracing     follows the game's own rules meanwhile
changes     puts what they did to a fighter into words
account     the outline of what is printed

attack, fight, aftermath, duel, night and worth are the studies. These make their data:

translating  from scenarios to one game's attacks
arming       from fighters and their gear to the plan of a fight
passive      the job of a study whose target never hits back
casting      from a plan to a job
"""
