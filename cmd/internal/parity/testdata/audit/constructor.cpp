// The link keeps only one of the constructor's two symbols, and the debug info has the other.
#include "../../../truth/programs/use.h"
struct Pool {
  OUT Pool(size_t n);
  char *kept, *busy;
};
#ifdef POOL
Pool::Pool(size_t n) : kept(new char[n]), busy(new char[n / 10]) {}
#else
int main() {
  Pool pool(5000 * one);
  keep(pool.kept);
  use(pool.busy, 500);
}
#endif
