#include "blob.h"

#include <cstring>

#include "memory.h"

Blob Blob::copyOf(std::string_view text) {
  Blob blob;
  blob.bytes_.reset(allocateBytes(text.size()));
  blob.size_ = text.size();
  std::memcpy(blob.bytes_.get(), text.data(), text.size());
  return blob;
}
