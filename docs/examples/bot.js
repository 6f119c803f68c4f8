// A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.
//
//     memarena run --bot 'mine=node bot.js' --games 100 --memory 4
//
// Stdout is for the arena. Print anything else with console.error.
const lines = require("node:readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const numbers = async () => (await lines.next()).value?.split(" ").map(Number);

// Returns the card's symbol, or under --memory its label.
async function flip(location) {
  console.log(String(location));
  const [symbol] = await numbers(); // then open, miss, match or done
  return symbol;
}

// seen maps a symbol to where one of its cards lies.
async function play(pairs, seen) {
  const known = new Set(seen.values());
  const unseen = [...Array(2 * pairs).keys()].filter(location => !known.has(location)).values();
  for (const first of unseen) {
    const symbol = await flip(first);
    if (seen.has(symbol)) {
      await flip(seen.get(symbol));
      continue;
    }
    const second = unseen.next().value;
    const other = await flip(second);
    if (seen.has(other)) {
      await flip(Math.min(seen.get(other), second));
      await flip(Math.max(seen.get(other), second));
    }
    seen.set(symbol, first).set(other, second);
  }
}

// Tries one card against each of the others. It holds one label, where it could hold memory.
async function playBounded(pairs, seen, memory) {
  for (const label of seen.keys()) console.log(`forget ${label}`);
  const left = new Set(Array(2 * pairs).keys());
  for (const first of left) {
    left.delete(first);
    for (const second of left) {
      const label = await flip(first), other = await flip(second);
      if (other === label) { // A match frees its label.
        left.delete(second);
        break;
      }
      console.log(`forget ${other}`);
    }
  }
}

(async () => {
  for (let game = await numbers(); game; game = await numbers()) {
    const [, pairs, known, random, memory] = game; // Seed any random choices with random.
    const seen = new Map();
    while (seen.size < known) {
      const [location, symbol] = await numbers();
      seen.set(symbol, location);
    }
    console.log("ready");
    await (memory ? playBounded(pairs, seen, memory) : play(pairs, seen));
  }
})();
