// Asks for more cold memory than its range holds under a limit on addresses.
#include "hinted.h"
#include <sys/resource.h>
int main() {
  rlimit limit{size_t(1) << 30, size_t(1) << 30};
  CHECK(setrlimit(RLIMIT_AS, &limit) == 0);
  void *blocks[300];
  for (void *&block : blocks) *static_cast<volatile char *>(block = operator new(1 << 20, cold)) = 1;
  for (void *block : blocks) operator delete(block);
}
