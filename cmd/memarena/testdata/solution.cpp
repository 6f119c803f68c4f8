// A countSteps solution, with the typical bug that its argument names.
#include <stdint.h>
#include <stdio.h>
#include <stdlib.h>
#include <string.h>
#include <unistd.h>

int deck[2000000];
bool marked[1000000];

// A search that would run for an hour sleeps instead, to spare the processor.
bool search(int location, int below) {
  static long long steps;
  steps += below;
  if (steps > 200000000) sleep(3600);
  for (int i = 0; i < below; i++)
    if (deck[i] == deck[location]) return true;
  return false;
}

int main(int, char **argv) {
  auto has = [&](const char *bug) { return strcmp(argv[1], bug) == 0; };
  bool overflow = has("overflow"), early_step = has("early_step"), uncounted = has("uncounted");
  bool short_symbols = has("short_symbols"), quadratic = has("quadratic"), zero_state = has("zero_state");
  int pairs;
  long long state;
  if (scanf("%d %lld", &pairs, &state) != 2) return 1;
  for (int i = 0; i < 2 * pairs; i++) deck[i] = short_symbols ? uint16_t(i / 2) : i / 2;
  for (int i = 2 * pairs - 1; i > 0; i--) {
    long long product = state * 1103515245 + 12345;
    long long next = (overflow ? int32_t(product) : product) % 2147483648LL;
    int j = (early_step ? next : state) % (i + 1);
    if (j < 0) abort();
    int card = deck[i];
    deck[i] = deck[j];
    deck[j] = card;
    state = zero_state && next == 0 ? 1 : next;
  }

  auto seen = [&](int location, int below) { return quadratic ? search(location, below) : marked[deck[location]]; };
  long long turns = 0;
  for (int i = 0; i < 2 * pairs; turns++) {
    int first = i++;
    if (seen(first, first)) continue;
    int second = i++;
    if (!uncounted && seen(second, first)) turns++;
    marked[deck[first]] = marked[deck[second]] = true;
  }
  printf("%lld\n", turns);
}
