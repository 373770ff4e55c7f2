#include "store.h"

std::unique_ptr<Node> load(int depth) {
  auto reader = newReader();
  return reader->read(depth);
}

long visit(Node &node) {
  long sum = 0;
  volatile char *payload = node.payload.get();
  for (int i = 0; i < payloadSize; i++) payload[i] = char(i), sum += payload[i];
  for (auto &child : node.children) sum += visit(*child);
  return sum;
}
