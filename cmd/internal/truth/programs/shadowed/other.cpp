#include "grow.h"
OUT void other() {
  grow(20000 * one, !one, one);
  sink = nullptr;
}
