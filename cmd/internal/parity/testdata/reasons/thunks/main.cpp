// Virtual calls through thunks: a second base, a virtual base, and a covariant result.
#include "../../../../truth/programs/use.h"
#include <cstdio>
struct A { long a = 1; virtual char *f(size_t n) = 0; virtual A *self(size_t) = 0; };
struct B { long b = 2; virtual char *g(size_t n) = 0; virtual B *clone(size_t) = 0; };
struct V { long v = 3; virtual char *h(size_t n) = 0; };
struct C : A, B, virtual V {
  long c = 4; char *last;
  OUT char *f(size_t n) override { printf("f %ld\n", c); return new char[n]; }
  OUT char *g(size_t n) override { printf("g %ld\n", c); return new char[n]; }
  OUT char *h(size_t n) override { printf("h %ld\n", c); return new char[n]; }
  A *self(size_t) override { return this; }
  OUT C *clone(size_t n) override { last = new char[n]; return this; }
};
OUT char *viaA(A *a, size_t n) { char *p = a->f(n); sink = p; return p; }
OUT char *viaB(B *a, size_t n) { char *p = a->g(n); sink = p; return p; }
OUT char *viaV(V *a, size_t n) { char *p = a->h(n); sink = p; return p; }
OUT char *viaC(B *a, size_t n) { B *p = a->clone(n); printf("%ld\n", p->b); return static_cast<C *>(p)->last; }
int main() {
  C c; A *volatile a = &c; B *volatile b = &c; V *volatile v = &c;
  keep(viaA(a, 1000));
  use(viaA(a, 20000), 20000);
  keep(viaB(b, 2000));
  use(viaB(b, 20000), 20000);
  keep(viaV(v, 4000));
  use(viaV(v, 20000), 20000);
  keep(viaC(b, 8000));
  use(viaC(b, 20000), 20000);
}
