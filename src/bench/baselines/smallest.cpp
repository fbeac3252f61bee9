// A short contest program: the smallest of n numbers.
#include <bits/stdc++.h>
using namespace std;

int main() {
    int n;
    cin >> n;
    vector<int> numbers(n);
    for (int &number : numbers) cin >> number;
    sort(numbers.begin(), numbers.end());
    cout << numbers[0] << endl;
}
