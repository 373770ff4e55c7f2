#include "shop.h"

#include "format.h"

void Shop::open() {
  catalog_.load(400);
  restoreSavedSearches();
  archivePages();
}

[[gnu::noinline]] void Shop::restoreSavedSearches() {
  for (int customer = 0; customer < 5000; customer++) {
    std::string_view text = customer % 2 ? "<300" : "(<200|(>800&<900))&>150";
    savedSearches_.push_back(parseFilter(text));
  }
}

[[gnu::noinline]] void Shop::archivePages() {
  for (const Product &product : catalog_.products())
    render(formatNamed("html"), product, archive_);
}

long Shop::serve(std::string_view query, std::string_view formatName) const {
  Blob request = Blob::copyOf(query);
  std::string_view text = request.view();
  auto filter = parseFilter(text);

  const int pageCount = 10;
  Series basket;
  basket.expect(pageCount);
  std::vector<Blob> pages;
  for (const Product &product : catalog_.products()) {
    if (filter->accepts(product.price) && pages.size() < pageCount) {
      basket.add(product.price);
      render(formatNamed(formatName), product, pages);
    }
  }
  return basket.sum();
}
