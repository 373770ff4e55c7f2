// Replaces only the plain operator new and delete, with a pair that takes no other's blocks. All forms must lead to those.
#include "hinted.h"
static int live;
void *operator new(size_t n) { return live++, static_cast<char *>(malloc(n + 16)) + 16; }
void operator delete(void *p) noexcept { live--, free(static_cast<char *>(p) - 16); }

int main() {
  void *blocks[] = {operator new(8, cold), operator new[](8, cold), operator new(8, std::nothrow, cold), operator new[](8)};
  CHECK(live == 4);
  operator delete(blocks[0], 8), operator delete[](blocks[1], 8), operator delete(blocks[2], std::nothrow), operator delete[](blocks[3]);
  CHECK(live == 0);
}
