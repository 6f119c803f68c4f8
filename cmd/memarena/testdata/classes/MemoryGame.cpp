// As a contestant writes it: macros, a deck on the stack, debugging output, and a test main.
#include <algorithm>
#include <iostream>
using namespace std;
#define int long long

class MemoryGame {
public:
  int countSteps(int N, int seed) {
    int deck[2000000];
    for (int i = 0; i < 2 * N; i++) deck[i] = i / 2;
    int state = seed;
    for (int i = 2 * N - 1; i > 0; i--) {
      swap(deck[i], deck[state % (i + 1)]);
      state = (state * 1103515245 + 12345) % (1LL << 31);
    }
    for (int i = 0; i < min(2 * N, 5000LL); i++) cout << deck[i] << " ";
    static bool seen[1000000];
    int turns = 0;
    for (int i = 0; i < 2 * N; turns++) {
      int first = deck[i++];
      if (seen[first]) continue;
      int second = deck[i++];
      if (seen[second]) turns++;
      seen[first] = seen[second] = true;
    }
    return turns;
  }
};

main() {
  cout << (MemoryGame().countSteps(7, 123456) == 12 ? "ok" : "failed") << endl;
}
