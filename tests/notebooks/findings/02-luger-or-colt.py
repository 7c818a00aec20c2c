"""What the notebook's prose claims. It runs after the notebook, with the notebook's variables."""
# ruff: noqa: F821

lead = colt_lead["leadchrome"]
assert (lead[["none", "NIJ I"]] > 0).all() and (lead[["NIJ IIA", "NIJ II"]] < 0).all()
assert (down.loc["NIJ IIIA", (slice(None), "leadchrome")] == 0).all()
assert colt_lead["dkon"].ne(0).tolist() == [vest == "NIJ IIA" for vest in vests]
assert down.loc["NIJ IIA", (colt, "dkon")] == 0
assert (colt_lead["asmrb"] == 0).all()

assert 0.5 < break_even < 1

floored_chance = floored.frame.set_index("weapon")["p_down"]
assert floored_chance[colt] > floored_chance[luger]
