#include "shared.h"
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
char *load(size_t n) { return inner(n); }
