#pragma once

#include <cstddef>
#include <memory>
#include <string_view>

// Blob owns a run of bytes. All text in the shop lives in one, so a single
// `new` serves both the coldest and the busiest memory.
class Blob {
public:
  static Blob copyOf(std::string_view text);

  std::string_view view() const { return {bytes_.get(), size_}; }

private:
  std::unique_ptr<char[]> bytes_;
  std::size_t size_ = 0;
};
