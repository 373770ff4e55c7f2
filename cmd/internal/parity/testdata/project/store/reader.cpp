#include "store.h"

namespace {
struct TreeReader : Reader {
  std::unique_ptr<Node> read(int depth) override { return parse(depth); }

  std::unique_ptr<Node> parse(int depth) {
    auto node = std::make_unique<Node>();
    node->payload.reset(new char[payloadSize]);
    for (int i = 0; i < depth; i++) node->children.push_back(parse(depth - 1));
    return node;
  }
};
} // namespace

std::unique_ptr<Reader> newReader() { return std::make_unique<TreeReader>(); }
