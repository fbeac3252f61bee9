// Lacks a semicolon.
int main() { return 0 }
