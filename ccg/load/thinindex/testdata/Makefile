# Profiles a program of two files, and links it as far as its indexes. Needs clang 22.
# The link takes nest.o first, so its copy of grab prevails, against the order of the names.

FLAGS := -O2 -gmlt -fdebug-info-for-profiling -fno-optimize-sibling-calls -ffile-compilation-dir=. -fno-ident \
	-fno-omit-frame-pointer -mno-omit-leaf-frame-pointer
USE := -flto=thin -fmemory-profile-use=../app.memprofdata -mllvm -memprof-report-hinted-sizes -mllvm -memprof-ave-lifetime-cold-threshold=0
LINK := -flto=thin -fuse-ld=lld -Wl,--thinlto-index-only -Wl,-mllvm,-enable-memprof-context-disambiguation -Wl,-mllvm,-supports-hot-cold-new

.PHONY: all
all:
	clang++-22 $(FLAGS) -fmemory-profile -fuse-ld=lld -Wl,--build-id main.cpp nest.cpp -o app
	./app
	llvm-profdata-22 merge memprof.profraw.* --profiled-binary app -o app.memprofdata
	rm app memprof.profraw.*
	mkdir -p objects
	cd objects && clang++-22 $(FLAGS) $(USE) -c ../main.cpp ../nest.cpp && clang++-22 $(FLAGS) $(LINK) nest.o main.o
