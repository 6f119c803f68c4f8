// A starter bot that plays Alex's rule.
//
//     g++ -O2 -o bot bot.cpp && memarena run alex --bot mine=./bot
//
// Stdout is for the arena. Print anything else to std::cerr.
#include <algorithm>
#include <iostream>
#include <string>
#include <vector>

int flip(int location) {
  std::cout << location << std::endl;  // endl flushes
  int symbol;
  std::string outcome;  // open, miss, match or done
  std::cin >> symbol >> outcome;
  return symbol;
}

int main() {
  std::ios::sync_with_stdio(false);
  std::string word;
  int pairs, known, random;  // Seed any random choices with random.
  while (std::cin >> word >> pairs >> known >> random) {
    std::vector<int> seen(pairs, -1), unseen;  // seen: by symbol, where one of its cards lies
    std::vector<bool> shown(2 * pairs);
    for (int location, symbol; known-- && std::cin >> location >> symbol;) {
      seen[symbol] = location;
      shown[location] = true;
    }
    for (int location = 0; location < 2 * pairs; location++)
      if (!shown[location]) unseen.push_back(location);
    std::cout << "ready" << std::endl;

    for (auto next = unseen.begin(); next != unseen.end();) {
      int first = *next++, symbol = flip(first);
      if (seen[symbol] >= 0) {
        flip(seen[symbol]);
        continue;
      }
      int second = *next++, other = flip(second);
      if (seen[other] >= 0) {
        flip(std::min(seen[other], second));
        flip(std::max(seen[other], second));
      }
      seen[symbol] = first;
      seen[other] = second;
    }
  }
}
