// Memory is cold at depth 2 alone, which LLVM cannot tell from the other depths.
#include "nest.h"

char *volatile kept;
volatile int depths = 4;

void use(volatile char *block) {
  for (int i = 0; i < 1000; i++) block[0] = 1;
}

int main() {
  for (int depth = 0; depth < depths; depth++) {
    kept = nest(depth, depth == 2 ? 1000 : 10);
    if (depth != 2) use(kept);
  }
  kept = grab(300);
}
