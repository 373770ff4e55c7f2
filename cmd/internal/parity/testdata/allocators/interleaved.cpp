// Each record has a busy part and an idle one, of the same size and from the same code, so an allocator interleaves them.
// With an argument, it prints the kilobytes that serving touches. Needs Debian's nlohmann-json3-dev.
#define OUT __attribute__((noinline))
#include <chrono>
#include <cstdio>
#include <cstring>
#include <nlohmann/json.hpp>
#include <unistd.h>
using nlohmann::json;
OUT json prices(int i) { return json::parse("{\"net\":" + std::to_string(i) + ",\"tax\":[7,19]}"); }
OUT json history(int i) { return json::parse("{\"by\":" + std::to_string(i) + ",\"log\":[{\"at\":1,\"to\":[1,2]},{\"at\":2,\"to\":[3,4]}]}"); }
OUT long serve(const std::vector<json> &all, long requests) {
  long sum = 0;
  for (unsigned long i = 0, r = 1; i < requests; i++) {
    const json &item = all[((r = r * 6364136223846793005 + 1) >> 33) % all.size()];
    sum += item["net"].get<long>() + item["tax"][1].get<long>();
  }
  return sum;
}
int main(int argc, char **argv) {
  int records = argc > 1 ? atoi(argv[1]) : 2000;
  std::vector<json> busy, idle;
  busy.reserve(records), idle.reserve(records);
  for (int i = 0; i < records; i++) busy.push_back(prices(i)), idle.push_back(history(i));
  if (argc > 1) { FILE *f = fopen("/proc/self/clear_refs", "w"); fputs("1", f); fclose(f); }
  auto start = std::chrono::steady_clock::now();
  long sum = serve(busy, argc > 1 ? 20L * records : 2000000);
  if (argc == 1) sleep(3);
  else {
    std::chrono::duration<double> took = std::chrono::steady_clock::now() - start;
    FILE *f = fopen("/proc/self/smaps_rollup", "r");
    for (char line[200]; fgets(line, sizeof line, f);)
      if (!strncmp(line, "Rss:", 4) || !strncmp(line, "Referenced:", 11)) printf("%s", line);
    printf("Seconds: %.2f\n", took.count());
  }
  return sum == 1;
}
