#define POOL
#include "constructor.cpp"
