// A starter bot. It plays Alex's rule, and under --memory a simple game for you to beat.
//
//     memarena run --bot 'mine=java Bot.java' --games 100 --memory 4
//
// Stdout is for the arena. Print anything else to System.err.
import java.util.*;
import java.util.stream.IntStream;

public class Bot {
    static final Scanner in = new Scanner(System.in);

    // Returns the card's symbol, or under --memory its label.
    static int flip(int location) {
        System.out.println(location); // println flushes
        return Integer.parseInt(in.nextLine().split(" ")[0]); // then open, miss, match or done
    }

    // seen maps a symbol to where one of its cards lies.
    static void play(int pairs, Map<Integer, Integer> seen) {
        Set<Integer> known = new HashSet<>(seen.values());
        Iterator<Integer> unseen = IntStream.range(0, 2 * pairs).filter(location -> !known.contains(location)).iterator();
        while (unseen.hasNext()) {
            int first = unseen.next(), symbol = flip(first);
            if (seen.containsKey(symbol)) {
                flip(seen.get(symbol));
                continue;
            }
            int second = unseen.next(), other = flip(second);
            if (seen.containsKey(other)) {
                flip(Math.min(seen.get(other), second));
                flip(Math.max(seen.get(other), second));
            }
            seen.put(symbol, first);
            seen.put(other, second);
        }
    }

    // Tries one card against each of the others. It holds one label, where it could hold memory.
    static void playBounded(int pairs, Map<Integer, Integer> seen, int memory) {
        for (int label : seen.keySet()) System.out.println("forget " + label);
        boolean[] gone = new boolean[2 * pairs];
        for (int first = 0; first < 2 * pairs; first++) {
            for (int second = first + 1; !gone[first]; second++) {
                if (gone[second]) continue;
                int label = flip(first), other = flip(second);
                if (other == label) gone[first] = gone[second] = true; // A match frees its label.
                else System.out.println("forget " + other);
            }
        }
    }

    public static void main(String[] args) {
        while (in.hasNextLine()) {
            String[] game = in.nextLine().split(" "); // Seed any random choices with game[3].
            int pairs = Integer.parseInt(game[1]), known = Integer.parseInt(game[2]);
            Map<Integer, Integer> seen = new HashMap<>();
            while (seen.size() < known) {
                String[] card = in.nextLine().split(" ");
                seen.put(Integer.parseInt(card[1]), Integer.parseInt(card[0]));
            }
            System.out.println("ready");
            if (game.length > 4) playBounded(pairs, seen, Integer.parseInt(game[4]));
            else play(pairs, seen);
        }
    }
}
