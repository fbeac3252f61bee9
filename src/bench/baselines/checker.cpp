// A checker that, like testlib, reads many headers and asks whether another one is there.
#include <algorithm>
#include <fstream>
#include <iostream>
#include <map>
#include <set>
#include <sstream>
#include <vector>
#include "optional_header.h"

int main(int, char **files) {
    int printed = 0, expected = 0;
    std::ifstream(files[2]) >> printed;
    std::ifstream(files[3]) >> expected;
    return printed != expected;
}
