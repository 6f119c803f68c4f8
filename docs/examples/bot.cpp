// A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.
//
//     g++ -O2 -o bot bot.cpp && memarena run --bot mine=./bot --games 100 --memory 4
//
// Stdout is for the arena. Print anything else to std::cerr.
#include <algorithm>
#include <iostream>
#include <sstream>
#include <string>
#include <vector>

// Returns the card's symbol, or under --memory its label.
int flip(int location) {
  std::cout << location << std::endl;  // endl flushes
  int symbol;
  std::string outcome;  // open, miss, match or done
  std::cin >> symbol >> outcome;
  return symbol;
}

// seen says, by symbol, where one of its cards lies, or is -1.
void play(int pairs, std::vector<int> seen) {
  std::vector<bool> known(2 * pairs);
  for (int location : seen)
    if (location >= 0) known[location] = true;
  std::vector<int> unseen;
  for (int location = 0; location < 2 * pairs; location++)
    if (!known[location]) unseen.push_back(location);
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

// Tries one card against each of the others. It holds one label, where it could hold memory.
void playBounded(int pairs, std::vector<int> seen, int memory) {
  for (int label = 0; label < pairs; label++)
    if (seen[label] >= 0) std::cout << "forget " << label << '\n';
  std::vector<bool> gone(2 * pairs);
  for (int first = 0; first < 2 * pairs; first++) {
    for (int second = first + 1; !gone[first]; second++) {
      if (gone[second]) continue;
      int label = flip(first), other = flip(second);
      if (other == label) gone[first] = gone[second] = true;  // A match frees its label.
      else std::cout << "forget " << other << '\n';
    }
  }
}

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string word, line; std::cin >> word && std::getline(std::cin, line);) {
    int pairs, known, random, memory = 0;  // Seed any random choices with random.
    std::istringstream(line) >> pairs >> known >> random >> memory;
    std::vector<int> seen(pairs, -1);
    for (int location, symbol; known-- && std::cin >> location >> symbol;) seen[symbol] = location;
    std::cout << "ready" << std::endl;
    if (memory > 0) playBounded(pairs, seen, memory);
    else play(pairs, seen);
  }
}
