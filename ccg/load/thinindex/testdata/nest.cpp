#include "nest.h"

[[gnu::noinline]] char *nest(int depth, int size) { return depth > 0 ? nest(depth - 1, size) : grab(size); }
