#include <algorithm>
#include <iostream>
#include <vector>

int main() {
    int n, best = 1000;
    std::cin >> n;
    std::vector<int> a(n);
    for (int i = 1; i <= n; i++) std::cin >> a[i];
    std::sort(a.begin() + 1, a.begin() + n + 1);
    for (int i = 1; i < n; i++) best = std::min(best, a[i + 1] - a[i]);
    std::cout << best << "\n";
}
