// The final link splits functions into sections of basic blocks, as Propeller does.
#include "../../../truth/programs/use.h"
OUT char *make(size_t n) { if (one) { char *p = new char[n]; sink = p; return p; } return nullptr; }
OUT char *wrap(size_t n) { if (one) { char *p = make(n); sink = p; return p; } return nullptr; }
int main() {
  if (one) keep(wrap(90000 * one));
  if (one) use(wrap(4000 * one), 4000);
  if (one) keep(new char[7000 * one]);
}
