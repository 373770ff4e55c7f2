// The profiled build keeps two calls of make apart. The optimizer merges them after matching, and keeps the metadata of one.
#include "../../../../truth/programs/use.h"
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
OUT char *first(bool cold) {
  char *p;
  if (cold) {
    one = 1;
    p = make(1000);
  } else
    p = make(20000);
  sink = p;
  return p;
}
OUT char *second(bool cold) {
  char *p;
  if (!cold) {
    one = 1;
    p = make(40000);
  } else
    p = make(2000);
  sink = p;
  return p;
}
int main() {
  keep(first(one));
  use(first(!one), 20000);
  keep(second(one));
  use(second(!one), 40000);
}
