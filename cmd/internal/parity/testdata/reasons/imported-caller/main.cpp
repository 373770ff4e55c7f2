// The link imports load into this file, where it calls this file's copy of inner, which does not prevail.
#include "shared.h"
int main() {
  keep(load(7000));
  use(make(500), 500);
  if (!one) keep(inner(1));
}
