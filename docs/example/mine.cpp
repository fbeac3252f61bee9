#include <algorithm>
#include <iostream>
#include <set>

int main() {
    int n, number;
    std::set<int> sorted;
    for (std::cin >> n; n > 0 && std::cin >> number; n--) sorted.insert(number);
    int best = 1000, previous = -1000;
    for (int next : sorted) {
        best = std::min(best, next - previous);
        previous = next;
    }
    std::cout << best << "\n";
}
