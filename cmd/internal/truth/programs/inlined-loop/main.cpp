// A recursion becomes a loop in its own function, and again in a caller that inlines it, with another hint.
#include "../use.h"
OUT char *make(size_t n) { return new char[n]; }
void fill(int depth, size_t n, bool busy) {
  char *p = make(n);
  busy ? use(p, n) : keep(p);
  if (depth) fill(depth - 1, n, busy);
}
OUT void archive() {
  [[clang::always_inline]] fill(4 * one, 1000, !one);
  sink = nullptr;
}
int main() {
  archive();
  [[clang::noinline]] fill(4 * one, 20000, one);
}
