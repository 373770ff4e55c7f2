// A web shop that loads its catalog and then serves requests.
//
// Usage: shop [SECONDS]. LLVM calls memory cold only if it lives for 200
// seconds, so the default is 210.

#include <chrono>
#include <cstdio>
#include <cstdlib>
#include <thread>

#include "memory.h"
#include "shop.h"

int main(int argc, char **argv) {
  const std::chrono::duration<double> uptime(argc > 1 ? std::atof(argv[1]) : 210);
  const int rounds = 60;

  Shop shop;
  shop.open();

  long sales = 0;
  for (int round = 0; round < rounds; round++) {
    sales += shop.serve("(<200|(>700&<950))&>120", round % 3 ? "html" : "csv");
    std::this_thread::sleep_for(uptime / rounds);
  }
  std::printf("sold %ld cents, allocated %zu bytes of text\n", sales, bytesAllocated());
}
