#include "shared.h"
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
OUT char *other(size_t n) { return outer(n); }
