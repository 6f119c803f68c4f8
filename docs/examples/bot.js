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

async function play(pairs, known, memory) {
  const seen = new Map(); // by symbol, where one of its cards lies
  const waiting = [...Array(2 * pairs).keys()].filter(location => !known.has(location));

  function remember(symbol, location) {
    if (symbol < memory) { // Labels count from 0, so these always fit.
      seen.set(symbol, location);
    } else {
      console.log(`forget ${symbol}`);
      waiting.push(location);
    }
  }
  function take(symbol) {
    const location = seen.get(symbol);
    seen.delete(symbol);
    return location;
  }

  known.forEach(remember);
  for (let next = 0; next < waiting.length; ) {
    const first = waiting[next++];
    const symbol = await flip(first);
    if (seen.has(symbol)) {
      await flip(take(symbol));
      continue;
    }
    const second = waiting[next++];
    const other = await flip(second);
    if (other === symbol) continue;
    remember(symbol, first);
    if (seen.has(other)) {
      const mate = take(other);
      await flip(Math.min(mate, second));
      await flip(Math.max(mate, second));
    } else {
      remember(other, second);
    }
  }
}

(async () => {
  for (let game = await numbers(); game; game = await numbers()) {
    const [, pairs, count, random, memory = pairs] = game; // Seed any random choices with random.
    const known = new Map();
    while (known.size < count) {
      const [location, symbol] = await numbers();
      known.set(location, symbol);
    }
    console.log("ready");
    await play(pairs, known, memory);
  }
})();
