// A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.
//
//     g++ -O2 -o bot bot.cpp && memarena run --bot mine=./bot --games 100 --memory 4
//
// Stdout is for the arena. Print anything else to std::cerr.
#include <algorithm>
#include <iostream>
#include <queue>
#include <sstream>
#include <string>
#include <utility>
#include <vector>

// Returns the card's symbol, or under --memory its label.
int flip(int location) {
  std::cout << location << std::endl;  // endl flushes
  int symbol;
  std::string outcome;  // open, miss, match or done
  std::cin >> symbol >> outcome;
  return symbol;
}

void play(int pairs, const std::vector<std::pair<int, int>>& known, int memory) {
  std::vector<int> seen(pairs, -1);  // by symbol, where one of its cards lies
  std::vector<bool> shown(2 * pairs);
  std::queue<int> waiting;
  auto remember = [&](int symbol, int location) {
    if (symbol < memory) {  // Labels count from 0, so these always fit.
      seen[symbol] = location;
    } else {
      std::cout << "forget " << symbol << '\n';
      waiting.push(location);
    }
  };
  auto next = [&] {
    int location = waiting.front();
    waiting.pop();
    return location;
  };

  for (auto card : known) shown[card.first] = true;
  for (int location = 0; location < 2 * pairs; location++)
    if (!shown[location]) waiting.push(location);
  for (auto card : known) remember(card.second, card.first);
  while (!waiting.empty()) {
    int first = next(), symbol = flip(first);
    if (seen[symbol] >= 0) {
      flip(std::exchange(seen[symbol], -1));
      continue;
    }
    int second = next(), other = flip(second);
    if (other == symbol) continue;
    remember(symbol, first);
    if (seen[other] >= 0) {
      int mate = std::exchange(seen[other], -1);
      flip(std::min(mate, second));
      flip(std::max(mate, second));
    } else {
      remember(other, second);
    }
  }
}

int main() {
  std::ios::sync_with_stdio(false);
  for (std::string word, line; std::cin >> word && std::getline(std::cin, line);) {
    std::istringstream game(line);
    int pairs, count, random, memory;  // Seed any random choices with random.
    game >> pairs >> count >> random;
    if (!(game >> memory)) memory = pairs;
    std::vector<std::pair<int, int>> known(count);  // location and symbol
    for (auto& card : known) std::cin >> card.first >> card.second;
    std::cout << "ready" << std::endl;
    play(pairs, known, memory);
  }
}
