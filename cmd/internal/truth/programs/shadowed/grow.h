#include "../use.h"
char *make(size_t n);
#define TEN(x) x x x x x x x x x x
// Too long for the compiler to inline.
inline void grow(size_t n, bool firstBusy, bool secondBusy) {
  char *first = make(n);
  firstBusy ? use(first, n) : keep(first);
  char *second = make(2 * n);
  secondBusy ? use(second, 2 * n) : keep(second);
  TEN(TEN(sink = second;))
}
