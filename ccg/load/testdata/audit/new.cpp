// The hinted overloads that app.cpp needs. Each prints its hint and its size.
#include <cstdio>
#include <new>
enum class __hot_cold_t : unsigned char {};
using std::align_val_t, std::nothrow_t, std::size_t;
#define SAY dprintf(1, "%d %zu\n", int(h), n)
void *operator new(size_t n, __hot_cold_t h) { return SAY, operator new(n); }
void *operator new[](size_t n, __hot_cold_t h) { return SAY, operator new[](n); }
void *operator new[](size_t n, const nothrow_t &t, __hot_cold_t h) noexcept { return SAY, operator new[](n, t); }
void *operator new[](size_t n, align_val_t a, __hot_cold_t h) { return SAY, operator new[](n, a); }
