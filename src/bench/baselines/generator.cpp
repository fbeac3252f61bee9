// A contest generator: an input for smallest.cpp.
#include <bits/stdc++.h>
using namespace std;

int main() {
    mt19937 random(time(0));
    int n = random() % 20 + 1;
    cout << n << "\n";
    while (n--) cout << random() % 100 << " ";
}
