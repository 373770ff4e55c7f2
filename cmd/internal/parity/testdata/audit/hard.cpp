// Code whose machine form strays from its profile. Each size is its own, so that any wrong hint shows in the sum.
#include <cstddef>
#include <new>
#define OUT __attribute__((noinline))
void *volatile sink;
volatile int one = 1;
OUT void keep(void *p) { sink = p; }
OUT void use(void *p) {
  for (int i = 0; i < 6400; i++) static_cast<volatile char *>(p)[i % 64] = 1;
}

// Every hinted overload.
struct alignas(64) Wide { char bytes[128]; };
struct Plain { char bytes[130]; };
OUT void *plain() { return new Plain; }
OUT void *quiet() { return new (std::nothrow) Plain; }
OUT void *wide() { return new Wide; }
OUT void *quietWide() { return new (std::nothrow) Wide; }
OUT void *array() { return new char[301]; }
OUT void *quietArray() { return new (std::nothrow) char[302]; }
OUT void *wideArray() { return new Wide[3]; }
OUT void *quietWideArray() { return new (std::nothrow) Wide[4]; }

// The backend merges these calls, with one hint and with two.
OUT void *sameHint(int which) {
  if (which)
    return new char[1001];
  return new char[1002 * one];
}
OUT void twoHints(int which, size_t size) {
  void *p;
  if (which) {
    sink = nullptr;
    p = new char[size];
  } else {
    p = new char[size + one];
  }
  if (size < 2100) keep(p); else use(p);
}

// The linker can fold these, and their clones.
template <int N> OUT void *twin(size_t size) { return new char[size]; }
template <int N> OUT void *aboveTwin(size_t size) { return twin<N>(size); }
OUT void *left(size_t size) { return new char[size]; }
OUT void *right(size_t size) { return new char[size]; }

// The optimizer makes a loop of this.
OUT void *countDown(int rounds, size_t size) {
  if (rounds == 0) return new char[size];
  return countDown(rounds - one, size);
}

// A PGO profile promotes this call.
struct Maker { virtual void *make(size_t size) = 0; };
struct First : Maker { OUT void *make(size_t size) override { return new char[size]; } };
struct Second : Maker { void *make(size_t size) override { return new char[size + 1]; } };
OUT void *order(Maker *maker, size_t size) { return maker->make(size); }
First first;
Second second;
Maker *volatile makers[] = {&first, &second};

// Under -fno-plt these go through one register, which is loaded before the loop.
OUT void inLoop() {
  for (int i = 0; i < 3 * one; i++) {
    keep(new char[64001]);
    use(new char[64002]);
  }
}

int main() {
  inLoop();
  keep(plain()); use(plain());
  keep(quiet()); use(quiet());
  keep(wide()); use(wide());
  keep(quietWide()); use(quietWide());
  keep(array()); use(array());
  keep(quietArray()); use(quietArray());
  keep(wideArray()); use(wideArray());
  keep(quietWideArray()); use(quietWideArray());
  keep(sameHint(one)); keep(sameHint(one - 1));
  twoHints(one, 2000); twoHints(one - 1, 2200);
  keep(aboveTwin<1>(4000 * one)); use(aboveTwin<1>(4100 * one));
  keep(aboveTwin<2>(8000 * one)); use(aboveTwin<2>(8100 * one));
  keep(left(16000 * one)); use(left(16100 * one));
  keep(right(17000 * one)); use(right(17100 * one));
  keep(countDown(3 * one, 32000 * one)); use(countDown(2 * one, 32100 * one));
  for (int i = 0; i < 200 * one; i++) {
    keep(order(makers[0], 70 * one)); use(order(makers[0], 71 * one));
    keep(order(makers[1], 80 * one)); use(order(makers[1], 81 * one));
  }
}
