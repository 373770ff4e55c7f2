// An allocator that integrates the bytes in use over time, for all memory and for that with the cold hint.
// At exit it writes both averages to the file that METER_FILE names. It is for programs with one thread.
#include <cstdio>
#include <cstdlib>
#include <cstring>
#include <ctime>
#include <new>

extern "C" void *__libc_malloc(size_t);
extern "C" void __libc_free(void *);
enum class __hot_cold_t : unsigned char {};

namespace {
struct alignas(16) Header {
  size_t size;
  bool isCold;
};

double start, last, heap, cold, heapSeconds, coldSeconds;

void count(double bytes, bool isCold) {
  timespec clock;
  clock_gettime(CLOCK_MONOTONIC, &clock);
  double now = clock.tv_sec + clock.tv_nsec / 1e9;
  if (start == 0) start = last = now;
  heapSeconds += heap * (now - last);
  coldSeconds += cold * (now - last);
  last = now;
  heap += bytes;
  if (isCold) cold += bytes;
}

void *allocate(size_t size, bool isCold) {
  auto *header = static_cast<Header *>(__libc_malloc(sizeof(Header) + size));
  *header = {size, isCold};
  count(size, isCold);
  return header + 1;
}

__attribute__((destructor)) void report() {
  count(0, false);
  double averages[] = {heapSeconds / (last - start), coldSeconds / (last - start)};
  if (const char *path = getenv("METER_FILE")) {
    FILE *out = fopen(path, "w");
    fprintf(out, "%.0f %.0f\n", averages[0], averages[1]);
    fclose(out);
  }
}
} // namespace

extern "C" void *malloc(size_t size) { return allocate(size, false); }
extern "C" void *calloc(size_t n, size_t size) { return memset(allocate(n * size, false), 0, n * size); }

extern "C" void free(void *block) {
  if (!block) return;
  Header *header = static_cast<Header *>(block) - 1;
  count(-double(header->size), header->isCold);
  __libc_free(header);
}

extern "C" void *realloc(void *block, size_t size) {
  void *moved = malloc(size);
  if (block) {
    size_t old = (static_cast<Header *>(block) - 1)->size;
    memcpy(moved, block, old < size ? old : size);
    free(block);
  }
  return moved;
}

void *operator new(size_t size, __hot_cold_t hint) { return allocate(size, int(hint) <= 1); }
void *operator new[](size_t size, __hot_cold_t hint) { return operator new(size, hint); }
void *operator new(size_t size, const std::nothrow_t &, __hot_cold_t hint) noexcept { return operator new(size, hint); }
void *operator new[](size_t size, const std::nothrow_t &, __hot_cold_t hint) noexcept { return operator new(size, hint); }
