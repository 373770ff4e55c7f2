// Allocations below coroutines that are resumed from several places.
#include "../../../../truth/programs/use.h"
#include <coroutine>
#include <cstdio>
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
struct Gen {
  struct promise_type {
    char *v;
    Gen get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    std::suspend_always yield_value(char *p) { v = p; return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  OUT char *next() { h.resume(); return h.promise().v; }
};
OUT Gen gen(size_t n) {
  for (;;) co_yield make(n);
}
OUT Gen both(size_t n) {
  keep(make(n));
  co_yield nullptr;
  use(make(n), n);
  co_yield nullptr;
}
int main() {
  Gen a = gen(1000);
  Gen b = gen(20000);
  for (int i = 0; i < 3 * one; i++) {
    keep(a.next());
    use(b.next(), 20000);
  }
  Gen c = both(7000);
  for (int i = 0; i < 2 * one; i++) c.next();
  puts("ok");
}
