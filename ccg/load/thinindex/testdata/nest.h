// Both objects have a copy of this.
[[gnu::noinline]] inline char *grab(int size) { return new char[size]; }

char *nest(int depth, int size);
