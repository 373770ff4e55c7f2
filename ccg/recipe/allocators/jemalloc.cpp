// Takes MemProf's hints, and has jemalloc keep cold memory on pages of its own.
// Each link compiles this file with the project's own flags, so it keeps to C++11.
#pragma clang diagnostic ignored "-Weverything"
#if !__has_include(<jemalloc/jemalloc.h>)
#error "--allocator jemalloc needs jemalloc's development files. Debian has them in libjemalloc-dev."
#endif
#include <jemalloc/jemalloc.h>
#include <new>
#include <stdint.h>
#include <stdlib.h>
#include <sys/mman.h>
#include <sys/resource.h>

#pragma GCC visibility push(default)
namespace std { enum class align_val_t : size_t; [[noreturn]] void __throw_bad_alloc(); }
enum class __hot_cold_t : unsigned char {}; // 0 or 1 is cold, 128 not cold, 222 ambiguous, 254 hot
using std::align_val_t;
using std::nothrow_t;

// All cold memory lies in one range of addresses, so that operator delete knows it at a glance.
static uintptr_t coldStart, coldSize, coldUsed;

static bool isCold(void *block) {
  uintptr_t size = __atomic_load_n(&coldSize, __ATOMIC_ACQUIRE);
  return size && uintptr_t(block) - coldStart < size;
}

// jemalloc calls this for more pages. It keeps those that it has, and gives their memory back to the system by itself.
static void *growCold(extent_hooks_t *, void *wanted, size_t size, size_t alignment, bool *zero, bool *commit, unsigned) {
  uintptr_t used = __atomic_load_n(&coldUsed, __ATOMIC_RELAXED), offset;
  do {
    offset = ((coldStart + used + alignment - 1) & -alignment) - coldStart;
    if (wanted || offset > coldSize || size > coldSize - offset) return nullptr;
  } while (!__atomic_compare_exchange_n(&coldUsed, &used, offset + size, true, __ATOMIC_RELAXED, __ATOMIC_RELAXED));
  *zero = *commit = true;
  void *pages = (void *)(coldStart + offset);
  return mprotect(pages, size, PROT_READ | PROT_WRITE) == 0 ? pages : nullptr;
}

// Returns the flags for cold blocks, or 0 if they cannot be kept apart.
static int makeColdArena() {
  // With another allocator ahead of jemalloc in the process, free must not be given jemalloc's blocks.
  uint64_t before = 0, after = 0;
  size_t length = sizeof before;
  mallctl("thread.allocated", &before, &length, nullptr, 0);
  void *volatile probe = malloc(1);
  free(probe);
  mallctl("thread.allocated", &after, &length, nullptr, 0);
  rlimit limit;
  if (after == before || getrlimit(RLIMIT_AS, &limit) != 0) return 0;

  // The range costs only addresses, but those may be limited too.
  size_t size = limit.rlim_cur == RLIM_INFINITY ? size_t(1) << 40 : limit.rlim_cur / 8;
  void *range = mmap(nullptr, size, PROT_NONE, MAP_PRIVATE | MAP_ANONYMOUS | MAP_NORESERVE, -1, 0);
  if (range == MAP_FAILED) return 0;
  madvise(range, size, MADV_NOHUGEPAGE);
  coldStart = uintptr_t(range);
  __atomic_store_n(&coldSize, size, __ATOMIC_RELEASE);

  static extent_hooks_t hooks;
  extent_hooks_t *usual, *own = &hooks;
  length = sizeof usual;
  if (mallctl("arena.0.extent_hooks", &usual, &length, nullptr, 0) != 0) return 0;
  hooks = {growCold, nullptr, nullptr, nullptr, nullptr, usual->purge_lazy, usual->purge_forced, usual->split, usual->merge};
  unsigned arena;
  length = sizeof arena;
  return mallctl("arenas.create", &arena, &length, &own, sizeof own) == 0 ? MALLOCX_ARENA(arena) | MALLOCX_TCACHE_NONE : 0;
}

// The hint passes through the plain operator new in this, so a program that replaces that one keeps its own.
static thread_local bool wantsCold;

struct Hint {
  Hint(__hot_cold_t hint) { wantsCold = int(hint) <= 1; }
  ~Hint() { wantsCold = false; }
};

static void *allocateCold(size_t size, size_t alignment) {
  wantsCold = false;
  static const int flags = makeColdArena();
  return flags ? mallocx(size ? size : 1, flags | (alignment ? MALLOCX_ALIGN(alignment) : 0)) : nullptr;
}

static void *allocate(size_t size, size_t alignment) {
  void *block = wantsCold ? allocateCold(size, alignment) : nullptr;
  while (!block && !(block = alignment ? aligned_alloc(alignment, size) : malloc(size))) {
    std::new_handler makeRoom = std::get_new_handler();
    makeRoom ? makeRoom() : std::__throw_bad_alloc();
  }
  return block;
}

// A thread's cache would hand a freed cold block to the next caller, however busy.
static void release(void *block) { isCold(block) ? dallocx(block, MALLOCX_TCACHE_NONE) : free(block); }

// All are weak and lead to these four, as those of the C++ library do, so a program can still replace any.
#define WEAK [[gnu::used, gnu::weak]]
WEAK void *operator new(size_t n) { return allocate(n, 0); }
WEAK void *operator new(size_t n, align_val_t a) { return allocate(n, size_t(a)); }
WEAK void operator delete(void *p) noexcept { release(p); }
WEAK void operator delete(void *p, align_val_t) noexcept { release(p); }

WEAK void *operator new[](size_t n) { return operator new(n); }
WEAK void *operator new[](size_t n, align_val_t a) { return operator new(n, a); }
WEAK void operator delete[](void *p) noexcept { operator delete(p); }
WEAK void operator delete[](void *p, align_val_t a) noexcept { operator delete(p, a); }

#if __cpp_exceptions
#define OR_NULL(call) { try { return call; } catch (...) { return nullptr; } }
#else
#define OR_NULL(call) ; // jemalloc's own serves, and takes no hint
#endif
#define OVERLOADS(NEW, DELETE)                                                                              \
  WEAK void DELETE(void *p, size_t) noexcept { DELETE(p); }                                                 \
  WEAK void DELETE(void *p, const nothrow_t &) noexcept { DELETE(p); }                                      \
  WEAK void DELETE(void *p, size_t, align_val_t a) noexcept { DELETE(p, a); }                               \
  WEAK void DELETE(void *p, align_val_t a, const nothrow_t &) noexcept { DELETE(p, a); }                    \
  WEAK void *NEW(size_t n, const nothrow_t &) noexcept OR_NULL(NEW(n))                                      \
  WEAK void *NEW(size_t n, align_val_t a, const nothrow_t &) noexcept OR_NULL(NEW(n, a))                    \
  WEAK void *NEW(size_t n, __hot_cold_t h) { return Hint(h), NEW(n); }                                      \
  WEAK void *NEW(size_t n, align_val_t a, __hot_cold_t h) { return Hint(h), NEW(n, a); }                    \
  WEAK void *NEW(size_t n, const nothrow_t &t, __hot_cold_t h) noexcept { return Hint(h), NEW(n, t); }      \
  WEAK void *NEW(size_t n, align_val_t a, const nothrow_t &t, __hot_cold_t h) noexcept { return Hint(h), NEW(n, a, t); }
OVERLOADS(operator new, operator delete)
OVERLOADS(operator new[], operator delete[])
#pragma GCC visibility pop
