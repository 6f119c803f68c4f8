"""A bot that asks choose for each flip. Put your model there.

    memarena run alex --bot 'agent=python3 agent.py' --pairs 8 --games 30 \
        --dealer uniform --budget 24 --timeout 10m --log games.jsonl

It plays with no bound on memory. What it prints to stderr is kept in the log.
"""
import random
import sys
from typing import NamedTuple


class Flip(NamedTuple):
    location: int
    symbol: int  # -1 for an illegal flip
    outcome: str  # known, open, miss, match or illegal


def choose(pairs: int, history: list[Flip]) -> int:
    """Returns the next location, from 0 to 2*pairs-1.

    This is where a model would be called. Return -1 if its reply names no card,
    and let an outage raise: the next run plays that game again.
    The stand-in remembers the last twelve flips, and slips once in fifty.
    """
    if random.random() < 0.02:
        return random.randrange(2 * pairs)
    matched = {flip.symbol for flip in history if flip.outcome == "match"}
    gone = {flip.location for flip in history if flip.symbol in matched}
    recent = {flip.location: flip.symbol for flip in history[-12:] if flip.outcome != "illegal"}
    up = history[-1] if history and history[-1].outcome == "open" else None
    cards = [location for location in range(2 * pairs) if location not in gone and not (up and location == up.location)]
    mates = [location for location in cards if up and recent.get(location) == up.symbol]
    return random.choice(mates or [location for location in cards if location not in recent] or cards)


for line in sys.stdin:
    pairs, known, seed = map(int, line.split()[1:])
    random.seed(seed)
    history = []
    for _ in range(known):
        location, symbol = map(int, input().split())
        history.append(Flip(location, symbol, "known"))
    print("ready", flush=True)
    while not history or history[-1].outcome != "done":
        location = choose(pairs, history)
        print(location, flush=True)
        reply, outcome = input().split()
        history.append(Flip(location, int(reply), outcome))
