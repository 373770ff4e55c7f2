# Profiles tiny.cpp and writes the run in every format. Needs LLVM 19 and 22.

FLAGS := -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -fno-optimize-sibling-calls \
	-ffile-compilation-dir=. -fmemory-profile -fuse-ld=lld -Wl,--build-id
MERGE := merge tiny.profraw --profiled-binary=tiny
KEEP := --keep-symbol=main --keep-symbol=_Z4makem --keep-symbol=_Znam

.PHONY: all
all:
	clang++-19 $(FLAGS) tiny.cpp -o tiny
	MEMPROF_OPTIONS=log_path=run ./tiny && mv run.* tiny.profraw
	llvm-profdata-22 show --memory tiny.profraw --profiled-binary=tiny -o raw.yaml
	for v in 0 1; do llvm-profdata-19 $(MERGE) --memprof-version=$$v -o v$$v.memprofdata || exit; done
	for v in 2 3 4; do llvm-profdata-22 $(MERGE) --memprof-version=$$v -o v$$v.memprofdata || exit; done
	llvm-profdata-22 show --memory v4.memprofdata -o indexed.yaml
	printf ':ir\nmain\n1234\n2\n10\n20\n' > pgo.proftext
	llvm-profdata-22 $(MERGE) pgo.proftext --memprof-full-schema -o full-pgo.memprofdata
	llvm-profdata-22 merge pgo.proftext -o pgo.profdata
	llvm-objcopy-22 --only-keep-debug tiny tiny.debug
	llvm-objcopy-22 --strip-unneeded --keep-section='.debug*' $(KEEP) tiny.debug
	clang++-22 $(FLAGS) -gdwarf-4 -gz=zlib -fno-pic -no-pie -mllvm -memprof-histogram tiny.cpp -o tiny
	MEMPROF_OPTIONS=log_path=run ./tiny && mv run.* histogram.profraw
	llvm-objcopy-22 --only-keep-debug tiny histogram.debug
	llvm-objcopy-22 --strip-unneeded --keep-section='.debug*' $(KEEP) histogram.debug
	llvm-objcopy-22 --strip-debug $(KEEP) histogram.debug stripped.debug
	clang++-22 -O2 -gmlt -fdebug-info-for-profiling -ffile-compilation-dir=. -gdwarf64 -fuse-ld=lld tiny.cpp -o tiny
	llvm-objcopy-22 --only-keep-debug tiny dwarf64.debug
	clang++-22 -O2 -gmlt -fdebug-info-for-profiling -ffile-compilation-dir=. -gdwarf-4 -c tiny.cpp -o object.debug
	clang++-22 -O2 -gmlt -fdebug-info-for-profiling -ffile-compilation-dir=. -gdwarf64 -c tiny.cpp -o object64.debug
	rm tiny pgo.proftext
	chmod 644 *.debug *.profraw
