// Asks for one array with room for every permutation, which Java's heap refuses.
public class Main {
    public static void main(String[] args) {
        long[] permutations = new long[3628800 * 10];
        System.out.println(permutations.length);
    }
}
