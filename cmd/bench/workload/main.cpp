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

int main(int, char **argv) {
  for (std::uint64_t seed = std::atol(argv[1]); seed > 0; seed--) {
    Job job{seed};
    step0(job);
  }
  std::this_thread::sleep_for(std::chrono::milliseconds(1500));
  archived.clear();
}
