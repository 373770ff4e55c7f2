#pragma once

#include <cstddef>

// allocateBytes is `new char[size]`, counted for the shop's statistics.
char *allocateBytes(std::size_t size);

std::size_t bytesAllocated();
