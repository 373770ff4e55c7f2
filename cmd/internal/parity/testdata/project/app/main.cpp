// The archive's 65 payloads are never touched, so 260,000 bytes are cold. The requests come from the same code.
#include "store.h"
#include <cstdio>

int main() {
  auto archive = load(4);
  long sum = 0;
  for (int i = 0; i < 20; i++) sum += visit(*load(3));
  printf("%ld %zu\n", sum, archive->children.size());
}
