# Compiles the program whose profiles are in $(TINY). Needs clang 19 and 22.
# The two extracts are from pages that the first release wrote, of v3.memprofdata with matched22.ll
# and with matched.o. They are never made again.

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
	clang++-22 $(call MATCH,v3) -c -flto=full -o matched-full.o $(FLAGS) < $(TINY)/tiny.cpp
	clang++-22 $(call MATCH,v3) -c -emit-llvm -o matched.bc $(FLAGS) < $(TINY)/tiny.cpp
	clang++-22 $(call MATCH,v3) -c -flto=thin -ffat-lto-objects -o fat.o $(FLAGS) < $(TINY)/tiny.cpp
	llvm-ar-22 rcD libfat.a fat.o
	llvm-lto-22 -thinlto -combined-index-memprof-context matched.o -o index
	llvm-dis-22 index.thinlto.bc -o index.ll
	llvm-ar-22 rcD libmatched.a matched.o
