#include "box.h"
OUT char *make(size_t n) { char *p = new char[n]; sink = p; return p; }
Box::Box(size_t n) : p(make(n)) {}
