#pragma once

#include <map>
#include <vector>

#include "blob.h"
#include "series.h"

struct Product {
  long price;
  Blob title;
  Blob manual;       // Hardly anyone reads it.
  Series pastPrices; // Kept for the auditors.
};

class Catalog {
public:
  void load(int count);
  const std::vector<Product> &products() const { return products_; }

private:
  std::vector<Product> products_;
  std::map<long, int> bySupplierCode_;
};
