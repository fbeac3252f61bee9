// The smallest of n numbers, from a template that opens with a pragma and with pb_ds.
#pragma GCC optimize("O3,unroll-loops")
#include <bits/stdc++.h>
#include <ext/pb_ds/assoc_container.hpp>
#include <ext/pb_ds/tree_policy.hpp>
using namespace std;
using namespace __gnu_pbds;

int main() {
    int n;
    cin >> n;
    tree<int, null_type, less<int>, rb_tree_tag, tree_order_statistics_node_update> numbers;
    for (int number; n-- && cin >> number;) numbers.insert(number);
    cout << *numbers.find_by_order(0) << endl;
}
