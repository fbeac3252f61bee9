#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, best = 1000;
    std::cin >> n;
    std::vector<int> a(n);
    for (int &number : a) std::cin >> number;
    std::sort(a.begin(), a.end());
    for (int i = 0; i < n; i++) best = std::min(best, a[i + 1] - a[i]);
    std::cout << best << "\n";
}
