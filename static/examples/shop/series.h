#pragma once

#include <vector>

// Series is a list of prices, in cents.
class Series {
public:
  void expect(int count);
  void add(long cents);
  long sum() const;

private:
  std::vector<long> values_;
};
