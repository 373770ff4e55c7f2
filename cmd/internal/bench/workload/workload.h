// What the generated functions of the workload share.
#pragma once

#include <cstdint>
#include <map>
#include <memory>
#include <string>
#include <unordered_map>
#include <vector>

struct Document {
  virtual ~Document() = default;
};

// A Job is one walk from main down through the layers of functions.
struct Job {
  std::uint64_t state;
  int retries = 2;
  bool archiving = false;

  unsigned pick(unsigned choices) {
    state = state * 6364136223846793005u + 1442695040888963407u;
    return (state >> 33) % choices;
  }
  // finish keeps the document until the program ends, or frees it at once.
  void finish(std::unique_ptr<Document> document);
};

template <int N> struct Item {
  long fields[1 + N % 5];
  std::string label;
};

template <int N> struct Record : Document {
  std::string title;
  std::vector<Item<N>> items;
  std::vector<long> offsets;
  std::map<long, Item<N>> byKey;
  std::unordered_map<long, std::string> notes;
  std::shared_ptr<Item<N>> summary;
};

using Step = void(Job &);

// These are inlined, so that one call stands for several frames.
template <Step step> inline void visit(Job &job) { step(job); }
template <Step step> inline void guarded(Job &job) { visit<step>(job); }
template <Step step> inline void archive(Job &job) {
  job.archiving = true;
  step(job);
  job.archiving = false;
}

struct Handler {
  virtual void handle(Job &job) const = 0;
};
template <Step step> struct HandlerOf : Handler {
  void handle(Job &job) const override { step(job); }
};
void dispatch(const Handler &handler, Job &job);
