// Wrap is inlined into load, so an edit of load also costs the call in wrap its metadata.
#include "../../../../truth/programs/use.h"
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
static inline char *wrap(size_t n) { return make(n); }
OUT void load() {
#ifdef EDITED
#line 20
#endif
  keep(wrap(1000));
}
int main() {
  load();
  use(make(20000), 20000);
}
