"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

plain, good = (
    each.frame.query("fighter == replaces").set_index("fighter") for each in (quick, skilled)
)
assert (plain["worth"].idxmax(), plain["worth"].idxmin()) == ("Fighter", "Wizard")
for_wizard = quick.frame.query("replaces == 'Wizard' and fighter not in ('Wizard', 'nobody')")
assert len(for_wizard) == 3 and (for_wizard["worth_lo"] > 0).all()

assert good["worth"][["Cleric", "Wizard"]].min() > good["worth"]["Rogue"]
assert good["worth_lo"][["Cleric", "Wizard"]].max() < good["worth_hi"][["Cleric", "Wizard"]].min()
assert (good["worth_lo"] > 0).all()

damage = skilled.details["deeds"].set_index("fighter")["damage_dealt"]
assert damage["Cleric"] < damage.drop("Cleric").min() / 2
