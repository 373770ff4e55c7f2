# Compiles the program whose profiles are in $(TINY). Needs clang 19 and 22.

TINY := ../../profile/profiletest/testdata
FLAGS := -O2 -gmlt -fdebug-info-for-profiling -fno-optimize-sibling-calls -ffile-compilation-dir=. -fno-ident -xc++ -
MATCH = -fmemory-profile-use=$(TINY)/$(1).memprofdata -mllvm -memprof-report-hinted-sizes \
	-mllvm -memprof-ave-lifetime-cold-threshold=1

.PHONY: all
all:
	clang++-22 -S -emit-llvm -o plain.ll $(FLAGS) < $(TINY)/tiny.cpp
	clang++-19 $(call MATCH,v1) -S -emit-llvm -o matched19.ll $(FLAGS) < $(TINY)/tiny.cpp
	clang++-22 $(call MATCH,v3) -S -emit-llvm -o matched22.ll $(FLAGS) < $(TINY)/tiny.cpp
	clang++-22 $(call MATCH,v3) -c -flto=thin -o matched.o $(FLAGS) < $(TINY)/tiny.cpp
	clang++-22 -c -flto=full -o full.o $(FLAGS) < $(TINY)/tiny.cpp
	llvm-lto-22 -thinlto -combined-index-memprof-context matched.o -o index
	llvm-dis-22 index.thinlto.bc -o index.ll
	llvm-ar-22 rcD libmatched.a matched.o
