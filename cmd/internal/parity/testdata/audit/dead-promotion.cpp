// With callees in the profile, the ordinary promotion in second compares the pointer with the address of a clone, which never matches.
#include "../../../truth/programs/use.h"
struct Source { virtual char *read(size_t n) = 0; };
struct File : Source { OUT char *read(size_t n) override { return new char[n]; } };
OUT char *first(Source *s, size_t n) { char *p = s->read(n); sink = p; return p; }
OUT static char *second(Source *s, size_t n) { char *p = s->read(n); sink = p; return p; }
int main() {
  File file;
  Source *volatile s = &file;
  keep(first(s, 1000));
  use(first(s, 20000), 20000);
  auto *volatile pointer = second;
  keep(pointer(s, 300));
  use(pointer(s, 40000), 40000);
}
