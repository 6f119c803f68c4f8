"""A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.

    memarena run --bot 'mine=python3 bot.py' --games 100 --memory 4

Stdout is for the arena. Print anything else to stderr.
"""
import sys
from collections import deque


def flip(location: int) -> int:
    """Returns the card's symbol, or under --memory its label."""
    print(location, flush=True)
    symbol, _outcome = input().split()  # open, miss, match or done
    return int(symbol)


def play(pairs: int, known: dict[int, int], memory: int) -> None:
    seen: dict[int, int] = {}  # by symbol, where one of its cards lies
    waiting = deque(location for location in range(2 * pairs) if location not in known)

    def remember(symbol: int, location: int) -> None:
        if symbol < memory:  # Labels count from 0, so these always fit.
            seen[symbol] = location
        else:
            print("forget", symbol)
            waiting.append(location)

    for location, symbol in known.items():
        remember(symbol, location)
    while waiting:
        first = waiting.popleft()
        symbol = flip(first)
        if symbol in seen:
            flip(seen.pop(symbol))
            continue
        second = waiting.popleft()
        other = flip(second)
        if other == symbol:
            continue
        remember(symbol, first)
        if other in seen:
            mate = seen.pop(other)
            flip(min(mate, second))
            flip(max(mate, second))
        else:
            remember(other, second)


for line in sys.stdin:
    pairs, count, _random, *bound = map(int, line.split()[1:])  # Seed any random choices with _random.
    cards = [map(int, input().split()) for _ in range(count)]
    print("ready", flush=True)
    play(pairs, {location: symbol for location, symbol in cards}, memory=bound[0] if bound else pairs)
