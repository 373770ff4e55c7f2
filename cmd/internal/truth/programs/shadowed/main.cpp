// An inline function is emitted in two files, and the original of the one that prevails calls a clone.
#include "grow.h"
void other();
OUT char *make(size_t n) { return new char[n]; }
int main() {
  grow(100 * one, !one, one);
  other();
}
