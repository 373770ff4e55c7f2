# Takes app.cpp through all of MemProf, with its allocator in a shared library. Needs LLVM 22.

CLANG := clang++-22 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -ffile-compilation-dir=. -fno-ident
LINK := -fuse-ld=lld -Wl,--build-id -L. -lnew
CLONE := -flto=thin -Wl,-mllvm,-enable-memprof-context-disambiguation,-mllvm,-supports-hot-cold-new

.PHONY: all
all:
	clang++-22 -O2 -fPIC -shared -fno-omit-frame-pointer -fno-optimize-sibling-calls new.cpp -o libnew.so
	$(CLANG) -fmemory-profile -fno-optimize-sibling-calls app.cpp $(LINK) -o profiled
	LD_LIBRARY_PATH=. MEMPROF_OPTIONS=log_path=run ./profiled
	llvm-profdata-22 merge run.* --profiled-binary=profiled -o app.memprofdata
	$(CLANG) -flto=thin -fmemory-profile-use=app.memprofdata -mllvm -memprof-ave-lifetime-cold-threshold=0 -c app.cpp
	$(CLANG) $(CLONE) app.o $(LINK) -o unhinted
	$(CLANG) $(CLONE),-mllvm,-optimize-hot-cold-new -Wl,--save-temps=opt,--thinlto-emit-index-files app.o $(LINK) -o app
	LD_LIBRARY_PATH=. ./app
	llvm-dis-22 app.o.4.opt.bc -o cloned.ll
	llvm-objcopy-22 --only-keep-debug app app.debug
	llvm-objcopy-22 --strip-debug app stripped
	rm -f libnew.so profiled run.*
	chmod 644 app unhinted stripped app.debug
