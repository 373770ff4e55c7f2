// The link inlines load into this file, which knows nothing of make, so the call through the pointer stays indirect here.
#include "../../../../truth/programs/use.h"
char *load(size_t n);
void work();
int main() {
  keep(load(7000));
  work();
}
