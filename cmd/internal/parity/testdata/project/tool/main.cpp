// A second program, which uses all that it loads.
#include "store.h"
#include <cstdio>

int main() { printf("%ld\n", visit(*load(4))); }
