extern "C" int usleep(unsigned);
char *volatile sink;

[[gnu::always_inline]] inline char *grab(unsigned long size) {
  return new char[size];
}

[[gnu::noinline]] char *make(unsigned long size) {
  return sink = grab(size);
}

[[gnu::noinline]] void scratch() {
  char *bytes = make(16);
  *(volatile char *)bytes = 1;
  delete[] bytes;
}

int main() {
  make(1000);
#pragma nounroll
  for (int i = 0; i < 3; i++)
    scratch();
  usleep(1100000);
}
