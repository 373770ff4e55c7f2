// The allocators that -fsanitize=alloc-token calls. They drop the token, and leave the rest to the counter.
#include <cstddef>
#include <new>
enum class __hot_cold_t : unsigned char {};
void *operator new[](size_t, __hot_cold_t);
extern "C" void *__alloc_token__Znam(size_t n, size_t) { return operator new[](n); }
extern "C" void *__alloc_token__Znam12__hot_cold_t(size_t n, __hot_cold_t hint, size_t) { return operator new[](n, hint); }
extern "C" void *__alloc_token_0__Znam(size_t n) { return operator new[](n); }
extern "C" void *__alloc_token_0__Znam12__hot_cold_t(size_t n, __hot_cold_t hint) { return operator new[](n, hint); }
