// The link imports a constructor through its alias, and inlines it without LLVM's decisions.
#include "box.h"
int main() {
  Box box(7000);
  keep(box.p);
  use(make(500), 500);
}
