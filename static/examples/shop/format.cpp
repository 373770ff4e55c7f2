#include "format.h"

#include <cstdio>
#include <string>

class HtmlFormat : public Format {
  Blob encode(const Product &product) const override {
    std::string page = "<h1>";
    page.append(product.title.view()).append("</h1>");
    page.resize(12 * 1024, ' ');
    return Blob::copyOf(page);
  }
};

class CsvFormat : public Format {
  Blob encode(const Product &product) const override {
    char row[80];
    std::string_view title = product.title.view();
    std::snprintf(row, sizeof row, "%.*s,%ld", int(title.size()), title.data(), product.price);
    return Blob::copyOf(row);
  }
};

const Format &formatNamed(std::string_view name) {
  static const HtmlFormat html;
  static const CsvFormat csv;
  if (name == "csv")
    return csv;
  return html;
}

void render(const Format &format, const Product &product, std::vector<Blob> &pages) {
  pages.push_back(format.encode(product));
}
