// Judges run class Main, and there is none.
class Solution {
    public static void main(String[] args) {}
}
