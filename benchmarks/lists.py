"""The memory that analyses of a long list of weapons take."""

from time import perf_counter

from timing import peak_mb, verdict

MOST_MB = 1024
GUNS = """
import random
draw = random.Random(1).uniform
guns = [
    so.Weapon(name=f"gun {{n}}", kind="rifle", calibre_mm=draw(5, 13), mass_g=draw(2, 30),
              velocity_mps=draw(250, 950))
    for n in range({count})
]
"""
CALLS = {"disagree": "", "rank": "", "sensitivity": "vary='rules', "}


def lists() -> None:
    print("Long lists: random guns against two armours in three systems, and the peak memory")
    for name, own in CALLS.items():
        peaks = {}
        for count in (1500, 3000, 5000)[: 3 if name == "disagree" else 2]:
            began, call = perf_counter(), f"so.{name}({own}weapon=guns, progress=False)"
            peaks[count] = peak = peak_mb(GUNS.format(count=count) + call)
            seconds, met = perf_counter() - began, verdict(peak < MOST_MB)
            print(f"  {name:12} {count:,}: {peak:.0f} MB, {seconds:.0f} s: {met}")
        print(f"  {name:12} twice the list takes {peaks[3000] / peaks[1500]:.2f}x the memory")


if __name__ == "__main__":
    lists()
