// A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.
//
//     memarena run --bot 'mine=java Bot.java' --games 100 --memory 4
//
// Stdout is for the arena. Print anything else to System.err.
import java.util.*;

public class Bot {
    static final Scanner in = new Scanner(System.in);

    final Map<Integer, Integer> seen = new HashMap<>(); // by symbol, where one of its cards lies
    final Queue<Integer> waiting = new ArrayDeque<>();
    int memory;

    // Returns the card's symbol, or under --memory its label.
    static int flip(int location) {
        System.out.println(location); // println flushes
        return Integer.parseInt(in.nextLine().split(" ")[0]); // then open, miss, match or done
    }

    void remember(int symbol, int location) {
        if (symbol < memory) { // Labels count from 0, so these always fit.
            seen.put(symbol, location);
        } else {
            System.out.println("forget " + symbol);
            waiting.add(location);
        }
    }

    void play(int pairs, Map<Integer, Integer> known) {
        for (int location = 0; location < 2 * pairs; location++) {
            if (!known.containsKey(location)) waiting.add(location);
        }
        known.forEach((location, symbol) -> remember(symbol, location));
        while (!waiting.isEmpty()) {
            int first = waiting.remove(), symbol = flip(first);
            if (seen.containsKey(symbol)) {
                flip(seen.remove(symbol));
                continue;
            }
            int second = waiting.remove(), other = flip(second);
            if (other == symbol) continue;
            remember(symbol, first);
            if (seen.containsKey(other)) {
                int mate = seen.remove(other);
                flip(Math.min(mate, second));
                flip(Math.max(mate, second));
            } else {
                remember(other, second);
            }
        }
    }

    public static void main(String[] args) {
        while (in.hasNextLine()) {
            String[] game = in.nextLine().split(" "); // Seed any random choices with game[3].
            int pairs = Integer.parseInt(game[1]);
            Map<Integer, Integer> known = new LinkedHashMap<>();
            for (int count = Integer.parseInt(game[2]); count > 0; count--) {
                String[] card = in.nextLine().split(" ");
                known.put(Integer.parseInt(card[0]), Integer.parseInt(card[1]));
            }
            System.out.println("ready");
            Bot bot = new Bot();
            bot.memory = game.length > 4 ? Integer.parseInt(game[4]) : pairs;
            bot.play(pairs, known);
        }
    }
}
