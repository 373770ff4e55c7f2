// The overloads that the compiler calls in place of operator new.
#include <cstdio>
#include <cstdlib>
#include <new>
enum class __hot_cold_t : unsigned char {};
constexpr __hot_cold_t cold{0}, notCold{128}, ambiguous{222};
#define DECLARE(NEW)                                                    \
  void *NEW(size_t, __hot_cold_t);                                      \
  void *NEW(size_t, const std::nothrow_t &, __hot_cold_t) noexcept;     \
  void *NEW(size_t, std::align_val_t, __hot_cold_t);                    \
  void *NEW(size_t, std::align_val_t, const std::nothrow_t &, __hot_cold_t) noexcept;
DECLARE(operator new)
DECLARE(operator new[])
#define CHECK(holds) ((holds) ? void() : (fprintf(stderr, "line %d: %s\n", __LINE__, #holds), exit(1)))
