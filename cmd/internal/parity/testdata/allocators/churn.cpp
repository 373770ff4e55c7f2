// Threads allocate cold and busy blocks of the same sizes, and free each other's. No page may ever hold both kinds.
#include "hinted.h"
#include <atomic>
#include <cstdint>
#include <fstream>
#include <set>
#include <string>
#include <thread>
#include <vector>
static std::atomic<void *> slots[4096];

static bool isOffHugePages(uintptr_t address) {
  std::ifstream maps("/proc/self/smaps");
  bool holds = false;
  for (std::string line; getline(maps, line);) {
    uintptr_t start, end;
    if (sscanf(line.c_str(), "%lx-%lx ", &start, &end) == 2) holds = start <= address && address < end;
    if (holds && line.rfind("VmFlags:", 0) == 0) return line.find(" nh") != line.npos;
  }
  return false;
}

int main() {
  constexpr int count = 4;
  std::set<uintptr_t> coldPages[count + 1], busyPages[count + 1];
  std::vector<std::thread> threads;
  for (int t = 0; t < count; t++)
    threads.emplace_back([&, t] {
      for (uint64_t i = 0, r = t + 1; i < 100000; i++) {
        r = r * 6364136223846793005 + 1;
        size_t size = 8 + (r >> 20) % (i % 100 ? 200 : 100000), kind = (r >> 60) % 4;
        void *block = kind == 0 ? operator new(size, cold) : kind == 1 ? operator new(size, notCold) : kind == 2 ? operator new(size) : malloc(size);
        (kind == 0 ? coldPages : busyPages)[t].insert(uintptr_t(block) >> 12);
        kind == 3 ? free(block) : operator delete(slots[(r >> 40) % 4096].exchange(block));
      }
    });
  for (auto &thread : threads) thread.join();
  for (int t = 0; t < count; t++) coldPages[count].merge(coldPages[t]), busyPages[count].merge(busyPages[t]);
  for (uintptr_t page : coldPages[count]) CHECK(!busyPages[count].count(page));
  // 100,000 cold blocks of 600 bytes on average would fill 15,000 pages, if none were used again.
  CHECK(coldPages[count].size() > 50 && coldPages[count].size() < 5000);
  if (std::ifstream("/sys/kernel/mm/transparent_hugepage/enabled")) CHECK(isOffHugePages(*coldPages[count].begin() << 12));
}
