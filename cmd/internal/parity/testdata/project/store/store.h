#pragma once
#include <memory>
#include <vector>

struct Node {
  std::unique_ptr<char[]> payload;
  std::vector<std::unique_ptr<Node>> children;
};

struct Reader {
  virtual ~Reader() = default;
  virtual std::unique_ptr<Node> read(int depth) = 0;
};

constexpr int payloadSize = 4000;
std::unique_ptr<Reader> newReader();
std::unique_ptr<Node> load(int depth);
long visit(Node &node);
