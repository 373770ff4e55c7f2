#include "series.h"

#include <numeric>

void Series::expect(int count) { values_.reserve(count); }

void Series::add(long cents) { values_.push_back(cents); }

long Series::sum() const {
  return std::accumulate(values_.begin(), values_.end(), 0L);
}
