// The optimizer turns two recursions into loops, so every round runs in the copy that the first one entered.
#include "../use.h"
OUT char *make(size_t n) { return new char[n]; }
OUT void fill(int depth, size_t n, bool busy) {
  char *p = make(n);
  busy ? use(p, n) : keep(p);
  if (depth) fill(depth - 1, n, busy);
}
static void inlined(int depth, size_t n, bool busy) {
  char *p = new char[n];
  busy ? use(p, n) : keep(p);
  if (depth) inlined(depth - 1, n, busy);
}
OUT void around(size_t n, bool busy) {
  inlined(2 * one, n, busy);
  sink = nullptr;
}
int main() {
  fill(3 * one, 1000, !one);
  fill(3 * one, 20000, one);
  around(300, !one);
  around(7000, one);
}
