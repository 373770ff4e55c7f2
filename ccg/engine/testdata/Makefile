# A program whose one remedy needs leave, and gains only together with another. Needs LLVM 22.

SOURCE := ../../../cmd/internal/truth/programs/virtual-local/main.cpp
CLANG := clang++-22 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer -ffile-compilation-dir=. -fno-ident

.PHONY: all
all:
	$(CLANG) -fmemory-profile -fno-optimize-sibling-calls $(SOURCE) -fuse-ld=lld -Wl,--build-id -o profiled
	MEMPROF_OPTIONS=log_path=run ./profiled
	llvm-profdata-22 merge run.* --profiled-binary=profiled -o virtual-local.memprofdata
	$(CLANG) -flto=thin -fmemory-profile-use=virtual-local.memprofdata -mllvm -memprof-ave-lifetime-cold-threshold=0 -c $(SOURCE) -o virtual-local.o
	rm -f profiled run.*
