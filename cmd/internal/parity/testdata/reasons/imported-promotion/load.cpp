#include "../../../../truth/programs/use.h"
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
char *(*volatile maker)(size_t) = make;
#ifndef INLINING
#define INLINING
#endif
INLINING char *load(size_t n) { char *p = maker(n); sink = p; return p; }
OUT void work() { use(make(500), 500); }
