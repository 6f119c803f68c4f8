// A countSteps solution, with a typical bug planted by -DBUG=name.
#include <cstdint>
#include <cstdio>
#include <type_traits>
#include <utility>
#include <vector>

enum { none, overflow, early_step, uncounted, short_symbols, quadratic };
using Symbol = std::conditional_t<BUG == short_symbols, uint16_t, int>;
using State = std::conditional_t<BUG == overflow, int, long long>;

int main() {
  int pairs;
  long long seed;
  if (std::scanf("%d %lld", &pairs, &seed) != 2) return 1;
  std::vector<Symbol> deck(2 * pairs);
  for (int i = 0; i < 2 * pairs; i++) deck[i] = i / 2;
  State state = seed;
  for (int i = 2 * pairs - 1; i > 0; i--) {
    State next = (state * 1103515245 + 12345) % 2147483648LL;
    std::swap(deck[i], deck.at((BUG == early_step ? next : state) % (i + 1)));
    state = next;
  }

  std::vector<bool> marked(pairs);
  auto seen = [&](int location, int below) {
    if (BUG != quadratic) return bool(marked[deck[location]]);
    for (int i = 0; i < below; i++)
      if (deck[i] == deck[location]) return true;
    return false;
  };
  long long turns = 0;
  for (int i = 0; i < 2 * pairs; turns++) {
    int first = i++;
    if (seen(first, first)) continue;
    int second = i++;
    if (BUG != uncounted && seen(second, first)) turns++;
    marked[deck[first]] = marked[deck[second]] = true;
  }
  std::printf("%lld\n", turns);
}
