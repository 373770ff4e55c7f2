// The link inlines four functions into pick, and then merges their calls of make into one for each of its copies.
#include "../../../truth/programs/use.h"
char *first(size_t n), *second(size_t n), *third(size_t n), *fourth(size_t n);
OUT char *pick(int which, size_t n) {
  char *p = nullptr;
  switch (which) {
  case 0: p = first(n); break;
  case 1: p = second(n); break;
  case 2: p = third(n); break;
  case 3: p = fourth(n); break;
  }
  sink = p;
  return p;
}
int main() {
  keep(pick(one - 1, 1000));
  keep(pick(one, 2000));
  use(pick(one + 1, 30000), 30000);
  use(pick(one + 2, 40000), 40000);
}
