#pragma once

#include "catalog.h"
#include "filter.h"

class Shop {
public:
  // These run once, and what they allocate is hardly touched again.
  void open();
  void restoreSavedSearches();
  void archivePages();

  // serve answers one request, and frees all that it allocates.
  long serve(std::string_view query, std::string_view formatName) const;

private:
  Catalog catalog_;
  std::vector<std::unique_ptr<Filter>> savedSearches_;
  std::vector<Blob> archive_;
};
