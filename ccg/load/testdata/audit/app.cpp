// Memory is cold if it is only kept. Run, the optimized program passes the cold hint for 1,000 + 300 + 50 bytes.
#include <cstddef>
#include <new>
#define OUT __attribute__((noinline))
enum class __hot_cold_t : unsigned char {};
void *operator new(std::size_t, __hot_cold_t);
void *volatile sink;
volatile unsigned char coldHint = 1;
OUT void keep(void *p) { sink = p; }
OUT void use(void *p) {
  for (int i = 0; i < 6400; i++) static_cast<volatile char *>(p)[i % 32] = 1;
}

OUT void *make(std::size_t size) { return new char[size]; }
OUT void *load(std::size_t size) { return make(size); }
struct alignas(64) Wide { char bytes[64]; };
OUT void *quiet(std::size_t size) { return new (std::nothrow) char[size]; }
OUT void *behind(std::size_t size) { return new Wide[size / 64]; }
void *(*volatile pointer)(std::size_t) = behind;
OUT void *through(std::size_t size) { return pointer(size); }
OUT void *byHand() { return operator new(50, __hot_cold_t(coldHint)); }

int main() {
  keep(load(1000));
  use(load(20000));
  keep(quiet(300));
  keep(through(640));
  use(through(6400));
  keep(byHand());
}
