// A coroutine gets some cold memory from a function that serves nothing else, and allocates some itself.
#include "../../../../truth/programs/use.h"
#include <coroutine>
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
OUT void store(size_t n) { keep(make(n)); }
struct Task {
  struct promise_type {
    Task get_return_object() { return {std::coroutine_handle<promise_type>::from_promise(*this)}; }
    std::suspend_always initial_suspend() { return {}; }
    std::suspend_always final_suspend() noexcept { return {}; }
    void return_void() {}
    void unhandled_exception() {}
  };
  std::coroutine_handle<promise_type> h;
  OUT void run() { h.resume(); }
};
OUT Task both(size_t n) noexcept {
  store(n);
  use(make(n), n);
  keep(new char[300]);
  co_return;
}
int main() { both(7000 * one).run(); }
