// The copies of outer and inner in first.cpp prevail. If the link inlines, main gets this file's copies of both.
#include "shared.h"
int main() {
  keep(outer(7000));
  keep(other(300));
  use(make(500), 500);
}
