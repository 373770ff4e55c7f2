#include "../../../truth/programs/use.h"
volatile int a, b, c, d;
OUT char *make(size_t n) { return new char[n]; }
char *first(size_t n) { a = a + 1; return make(n); }
char *second(size_t n) { b = 2; return make(n); }
char *third(size_t n) { c = c + 3; return make(n); }
char *fourth(size_t n) { d = 4; return make(n); }
