"""A starter bot that plays Alex's rule.

    memarena run alex --bot 'mine=python3 bot.py'

Stdout is for the arena. Print anything else to stderr.
"""
import sys


def flip(location):
    print(location, flush=True)
    symbol, _outcome = input().split()  # open, miss, match or done
    return int(symbol)


def play(pairs, seen):
    """seen maps a symbol to where one of its cards lies."""
    unseen = iter(sorted(set(range(2 * pairs)) - set(seen.values())))
    for first in unseen:
        symbol = flip(first)
        if symbol in seen:
            flip(seen[symbol])
            continue
        second = next(unseen)
        other = flip(second)
        if other in seen:
            flip(min(seen[other], second))
            flip(max(seen[other], second))
        seen[symbol], seen[other] = first, second


for line in sys.stdin:
    _, pairs, known, _random = line.split()  # Seed any random choices with _random.
    cards = [map(int, input().split()) for _ in range(int(known))]
    print("ready", flush=True)
    play(int(pairs), {symbol: location for location, symbol in cards})
