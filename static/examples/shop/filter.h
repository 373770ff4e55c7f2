#pragma once

#include <memory>
#include <string_view>

// Filter is a condition on a price, such as "(<200|>900)&>150".
struct Filter {
  char op = 0;
  long limit = 0;
  std::unique_ptr<Filter> left, right;

  bool accepts(long price) const;
};

// parseFilter consumes one filter from the start of text.
std::unique_ptr<Filter> parseFilter(std::string_view &text);
