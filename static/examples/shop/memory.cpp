#include "memory.h"

static std::size_t total;

char *allocateBytes(std::size_t size) {
  char *bytes = new char[size];
  total += size;
  return bytes;
}

std::size_t bytesAllocated() { return total; }
