#include "catalog.h"

#include <string>

[[gnu::noinline]] void loadManual(Product &product, int pages) {
  static const std::string text(64 * 1024, 'm');
  product.manual = Blob::copyOf(std::string_view(text).substr(0, pages * 2048));
}

[[gnu::noinline]] void loadPastPrices(Product &product) {
  const int days = 1500;
  product.pastPrices.expect(days);
  for (int day = 0; day < days; day++)
    product.pastPrices.add(product.price + day % 7);
}

void Catalog::load(int count) {
  products_.resize(count);
  for (int i = 0; i < count; i++) {
    Product &product = products_[i];
    product.price = 100 + i * 37 % 900;
    product.title = Blob::copyOf(i % 2 ? "Garden chair" : "Watering can");
    loadManual(product, 4 + i % 24);
    loadPastPrices(product);
    bySupplierCode_[i * 7919L] = i;
  }
}
