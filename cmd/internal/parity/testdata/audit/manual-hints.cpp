// The source passes hints by hand: one right, one wrong, and one that depends on the caller.
#include "../../../truth/programs/use.h"
#include <new>
enum class __hot_cold_t : unsigned char {};
// The profiler's runtime has no hinted overload, so the profiled build gets one here.
void *operator new[](size_t, __hot_cold_t);
#ifdef PROFILED
[[gnu::nodebug]] OUT void *operator new[](size_t n, __hot_cold_t) { [[clang::musttail]] return ((void *(*)(size_t, __hot_cold_t))(void *(*)(size_t))::operator new[])(n, {}); }
#endif
OUT char *archive(size_t n) { return new (__hot_cold_t{1}) char[n]; }
OUT char *mistaken(size_t n) { return new (__hot_cold_t{1}) char[n]; }
OUT char *either(size_t n) { return new (__hot_cold_t{128}) char[n]; }
OUT char *plain(size_t n) { return new char[n]; }
int main() {
  keep(archive(50000 * one));
  use(mistaken(3000 * one), 3000);
  keep(either(20000 * one));
  use(either(600 * one), 600);
  keep(plain(100 * one));
  use(plain(10 * one), 10);
}
