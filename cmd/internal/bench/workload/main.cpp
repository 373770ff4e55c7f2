// Usage: workload JOBS. What the jobs archive lives for over a second.
#include <chrono>
#include <cstdlib>
#include <thread>

#include "workload.h"

void step0(Job &job);

static std::vector<std::unique_ptr<Document>> archived;

void Job::finish(std::unique_ptr<Document> document) {
  if (archiving)
    archived.push_back(std::move(document));
}

void dispatch(const Handler &handler, Job &job) { handler.handle(job); }

// Real programs have long outer stacks that all contexts share, much of them inlined.
template <int depth> [[gnu::noinline]] void enter(Job &job) {
  if constexpr (depth == 0)
    step0(job);
  else
    guarded<enter<depth - 1>>(job);
}

int main(int, char **argv) {
  for (std::uint64_t seed = std::atol(argv[1]); seed > 0; seed--) {
    Job job{seed};
    enter<8>(job);
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  archived.clear();
}
