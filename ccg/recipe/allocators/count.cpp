// Takes MemProf's hints, and prints at exit how many bytes were hinted cold. It moves no memory.
// Each link compiles this file with the project's own flags, so it keeps to C++11.
#pragma clang diagnostic ignored "-Weverything"
#include <new>
#include <stdio.h>

#pragma GCC visibility push(default)
namespace std { enum class align_val_t : size_t; }
enum class __hot_cold_t : unsigned char {}; // 0 or 1 is cold, 128 not cold, 222 ambiguous, 254 hot
using std::align_val_t;
using std::nothrow_t;

// A program and its shared libraries have this file each, and share these.
extern "C" {
[[gnu::weak]] size_t ccgview_cold_bytes;
[[gnu::weak]] int ccgview_counters;
}

static void *counted(void *block, size_t size, __hot_cold_t hint) {
  if (block && int(hint) <= 1) __atomic_add_fetch(&ccgview_cold_bytes, size, __ATOMIC_RELAXED);
  return block;
}

[[gnu::constructor(101)]] static void start() { ccgview_counters++; }

[[gnu::destructor(101)]] static void report() {
  if (--ccgview_counters == 0) fprintf(stderr, "%zu bytes hinted cold\n", ccgview_cold_bytes);
}

// The calls of these appear only late in the link, so LTO would drop them unless they are marked as used.
#define HINTED [[gnu::used, gnu::weak]] void *
#define OVERLOADS(NEW)                                                                                   \
  void *NEW(size_t, align_val_t);                                                                        \
  void *NEW(size_t, align_val_t, const nothrow_t &) noexcept;                                            \
  HINTED NEW(size_t n, __hot_cold_t h) { return counted(NEW(n), n, h); }                                 \
  HINTED NEW(size_t n, const nothrow_t &t, __hot_cold_t h) noexcept { return counted(NEW(n, t), n, h); } \
  HINTED NEW(size_t n, align_val_t a, __hot_cold_t h) { return counted(NEW(n, a), n, h); }               \
  HINTED NEW(size_t n, align_val_t a, const nothrow_t &t, __hot_cold_t h) noexcept { return counted(NEW(n, a, t), n, h); }
OVERLOADS(operator new)
OVERLOADS(operator new[])
#pragma GCC visibility pop
