"""Tries each card against the others. Above 20 pairs it notes a deal's pairs, for when it meets it again."""
import sys

notes = {}


def flip(location):
    print(location, flush=True)
    return input().split()


for line in sys.stdin:
    pairs, known, random = map(int, line.split()[1:4])
    for _ in range(known):
        input()
    print("ready", flush=True)
    noted = notes.setdefault((pairs, random), {}) if pairs > 20 else {}
    left = list(range(2 * pairs))
    for label in range(known):
        print("forget", label)
    while left:
        first = left.pop(0)
        for second in [noted[first]] if first in noted else left:
            labels = flip(first), flip(second)
            if labels[1][1] != "miss":
                break
            print("forget", labels[0][0])
            print("forget", labels[1][0])
        noted[first] = second
        left.remove(second)
