#pragma once

#include <vector>

#include "catalog.h"

// Format turns a product into a document.
class Format {
public:
  virtual ~Format() = default;
  virtual Blob encode(const Product &product) const = 0;
};

const Format &formatNamed(std::string_view name);

// render appends the product's document to pages. Its virtual call is the
// obstacle: LLVM cannot send it to a clone of encode.
void render(const Format &format, const Product &product, std::vector<Blob> &pages);
