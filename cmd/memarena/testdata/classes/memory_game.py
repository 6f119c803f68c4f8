class MemoryGame:
    def countSteps(self, N, seed):
        deck = [i // 2 for i in range(2 * N)]
        for i in range(2 * N - 1, 0, -1):
            j = seed % (i + 1)
            deck[i], deck[j] = deck[j], deck[i]
            seed = (seed * 1103515245 + 12345) % 2**31
        cards, seen, turns = iter(deck), set(), 0
        for first in cards:
            turns += 1
            if first not in seen:
                second = next(cards)
                turns += second in seen
                seen |= {first, second}
        return turns


if __name__ == "__main__":
    assert MemoryGame().countSteps(7, 123456) == 12
    raise SystemExit("the test main ran")
