#include "../../../../truth/programs/use.h"
char *make(size_t n);
char *other(size_t n);
inline char *inner(size_t n) { char *p = make(n); sink = p; return p; }
inline char *outer(size_t n) { char *p = inner(n); sink = p; return p; }
