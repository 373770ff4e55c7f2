#include "../../../../truth/programs/use.h"
char *make(size_t n);
char *load(size_t n);
inline char *inner(size_t n) { char *p = make(n); sink = p; return p; }
