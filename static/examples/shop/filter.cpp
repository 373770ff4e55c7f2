#include "filter.h"

#include <charconv>

[[gnu::noinline]] std::unique_ptr<Filter> takeOperator(std::string_view &text) {
  auto filter = std::make_unique<Filter>();
  filter->op = text.front();
  text.remove_prefix(1);
  return filter;
}

[[gnu::noinline]] std::unique_ptr<Filter> parseTerm(std::string_view &text) {
  if (text.front() == '(') {
    text.remove_prefix(1);
    auto inner = parseFilter(text);
    text.remove_prefix(1);
    return inner;
  }
  auto filter = takeOperator(text);
  auto number = std::from_chars(text.begin(), text.end(), filter->limit);
  text.remove_prefix(number.ptr - text.begin());
  return filter;
}

std::unique_ptr<Filter> parseFilter(std::string_view &text) {
  auto left = parseTerm(text);
  if (text.empty() || text.front() == ')')
    return left;
  auto filter = takeOperator(text);
  filter->left = std::move(left);
  filter->right = parseTerm(text);
  return filter;
}

bool Filter::accepts(long price) const {
  switch (op) {
  case '<':
    return price < limit;
  case '>':
    return price > limit;
  case '&':
    return left->accepts(price) && right->accepts(price);
  default:
    return left->accepts(price) || right->accepts(price);
  }
}
