// A starter bot that plays Alex's rule.
//
//     memarena run alex --bot 'mine=node bot.js'
//
// Stdout is for the arena. Print anything else with console.error.
const lines = require("node:readline").createInterface({ input: process.stdin })[Symbol.asyncIterator]();
const words = async () => (await lines.next()).value?.split(" ");

async function flip(location) {
  console.log(String(location));
  const [symbol] = await words(); // then open, miss, match or done
  return Number(symbol);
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

(async () => {
  for (let game; (game = await words()); ) {
    const [, pairs, known] = game.map(Number); // Seed any random choices with game[3].
    const seen = new Map();
    for (let i = 0; i < known; i++) {
      const [location, symbol] = (await words()).map(Number);
      seen.set(symbol, location);
    }
    console.log("ready");
    await play(pairs, seen);
  }
})();
