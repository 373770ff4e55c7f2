// Checks what C++ promises of operator new, on every overload and several threads. Prints the bytes that it got as cold.
#include "hinted.h"
#include <atomic>
#include <cstdint>
#include <cstring>
#include <thread>
#include <vector>
using std::nothrow;
static std::atomic<size_t> coldBytes;

static void alignments() {
  for (size_t alignment = 8; alignment <= 1 << 22; alignment *= 2)
    for (size_t n : {0, 1, 24, 5000, 3000000})
      for (auto hint : {cold, notCold, ambiguous}) {
        std::align_val_t a{alignment};
        void *blocks[] = {operator new(n, a, hint), operator new(n, a, nothrow, hint), operator new[](n, a, hint), operator new[](n, a, nothrow, hint),
                          operator new(n, hint),    operator new(n, nothrow, hint),    operator new[](n, hint),    operator new[](n, nothrow, hint)};
        for (int i = 0; i < 8; i++) {
          CHECK(blocks[i] && uintptr_t(blocks[i]) % (i < 4 ? alignment : n < 16 ? 8 : 16) == 0);
          if (n) static_cast<volatile char *>(blocks[i])[0] = static_cast<volatile char *>(blocks[i])[n - 1] = 1;
        }
        operator delete(blocks[0], n, a), operator delete(blocks[1], a), operator delete[](blocks[2], n, a), operator delete[](blocks[3], a, nothrow);
        operator delete(blocks[4], n), operator delete(blocks[5], nothrow), operator delete[](blocks[6], n), operator delete[](blocks[7]);
        coldBytes += hint == cold ? 8 * n : 0;
      }
}

static void failures() {
  static int asked;
  volatile size_t tooMuch = size_t(1) << 60;
  for (auto hint : {cold, notCold}) {
    CHECK(!operator new(tooMuch, nothrow, hint) && !operator new[](tooMuch, std::align_val_t{64}, nothrow, hint));
    asked = 0;
    std::set_new_handler([] { if (++asked == 3) std::set_new_handler(nullptr); });
    try {
      CHECK(!operator new[](tooMuch, hint) && !"it returned");
    } catch (const std::bad_alloc &) {
      CHECK(asked == 3);
    }
  }
}

int main() {
  std::vector<std::thread> threads;
  for (int i = 0; i < 4; i++) threads.emplace_back(alignments);
  for (auto &thread : threads) thread.join();
  failures();
  printf("%zu bytes hinted cold\n", coldBytes.load());
}
