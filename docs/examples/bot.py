"""A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.

    memarena run --bot 'mine=python3 bot.py' --games 100 --memory 4

Stdout is for the arena. Print anything else to stderr.
"""
import sys


def flip(location: int) -> int:
    """Returns the card's symbol, or under --memory its label."""
    print(location, flush=True)
    symbol, _outcome = input().split()  # open, miss, match or done
    return int(symbol)


def play(pairs: int, seen: dict[int, int]) -> None:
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


def play_bounded(pairs: int, seen: dict[int, int], memory: int) -> None:
    """Tries one card against each of the others. It holds one label, where it could hold memory."""
    for label in seen:
        print("forget", label)
    left = list(range(2 * pairs))
    while left:
        first = left.pop(0)
        for second in left:
            label, other = flip(first), flip(second)
            if other == label:  # A match frees its label.
                left.remove(second)
                break
            print("forget", other)


for line in sys.stdin:
    pairs, known, _random, *memory = map(int, line.split()[1:])  # Seed any random choices with _random.
    cards = [map(int, input().split()) for _ in range(known)]
    seen = {symbol: location for location, symbol in cards}
    print("ready", flush=True)
    if memory:
        play_bounded(pairs, seen, memory[0])
    else:
        play(pairs, seen)
