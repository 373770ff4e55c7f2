#include "../../../../truth/programs/use.h"
#ifndef INLINING
#define INLINING
#endif
char *make(size_t n);
struct Box {
  INLINING Box(size_t n);
  char *p;
};
