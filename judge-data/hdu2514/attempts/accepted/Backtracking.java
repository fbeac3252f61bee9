// Java earns AC under 32 MiB, and class Main may live in a file of any name.
import java.util.Scanner;

public class Main {
    static final int[][] EARLIER = {{}, {0}, {0, 1}, {0, 2}, {1, 2}, {1, 2, 3, 4}, {2, 3, 5}, {4, 5, 6}};
    static final int[] givens = new int[8], placed = new int[8];
    static String answer;

    static void search(int circle, int used) {
        if (circle == 8) {
            StringBuilder filling = new StringBuilder();
            for (int number : placed) filling.append(' ').append(number);
            answer = answer == null ? filling.toString() : " Not unique";
            return;
        }
        for (int number = 1; number <= 8; number++) {
            boolean fits = (used >> number & 1) == 0 && (givens[circle] == 0 || givens[circle] == number);
            for (int other : EARLIER[circle]) fits &= Math.abs(placed[other] - number) != 1;
            placed[circle] = number;
            if (fits) search(circle + 1, used | 1 << number);
        }
    }

    public static void main(String[] args) {
        Scanner in = new Scanner(System.in);
        for (int k = 1, boards = in.nextInt(); k <= boards; k++) {
            for (int circle = 0; circle < 8; circle++) givens[circle] = in.nextInt();
            answer = null;
            search(0, 0);
            System.out.println("Case " + k + ":" + (answer == null ? " No answer" : answer));
        }
    }
}
