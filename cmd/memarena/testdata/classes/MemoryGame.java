import java.util.*;

public class MemoryGame {
    public int countSteps(int N, int seed) {
        int[] deck = new int[2 * N];
        Arrays.setAll(deck, i -> i / 2);
        long state = seed;
        for (int i = 2 * N - 1; i > 0; i--) {
            int j = (int) (state % (i + 1));
            int card = deck[i];
            deck[i] = deck[j];
            deck[j] = card;
            state = (state * 1103515245 + 12345) % (1L << 31);
        }
        boolean[] seen = new boolean[N];
        int turns = 0;
        for (int i = 0; i < 2 * N; turns++) {
            int first = deck[i++];
            if (seen[first]) continue;
            int second = deck[i++];
            if (seen[second]) turns++;
            seen[first] = seen[second] = true;
        }
        System.out.print("turns so far: " + turns);
        return turns;
    }

    public static void main(String[] args) {
        System.out.println(new MemoryGame().countSteps(7, 123456) == 12 ? "ok" : "failed");
    }
}
