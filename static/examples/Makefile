# Profiles the shop and regenerates its results. It takes four minutes, since
# LLVM calls memory cold only if it lives for 200 seconds.

LLVM ?= 22
CXX := clang++-$(LLVM)
WORK ?= ../../.cache/examples

SOURCES := $(notdir $(wildcard shop/*.cpp))

# The prefix maps keep this machine's paths out of the results.
LIBSTDCXX = $(shell echo '#include <vector>' | $(CXX) -xc++ -fsyntax-only -H - 2>&1 | sed -n '1s|^\. \(.*\)/vector$$|\1|p')
FLAGS = -std=c++17 -O2 -gmlt -fdebug-info-for-profiling -fno-omit-frame-pointer -mno-omit-leaf-frame-pointer \
	-ffile-compilation-dir=. -ffile-prefix-map=$(LIBSTDCXX)=libstdc++ -ffile-prefix-map=/usr/include=include
INSTRUMENT := -fmemory-profile -fno-optimize-sibling-calls -fuse-ld=lld -Wl,--build-id -Wl,-z,noseparate-code

work := $(abspath $(WORK))

.PHONY: all
.DELETE_ON_ERROR:
all: shop.memprofdata.zst shop.names.txt.zst shop.ll.zst shop.a.zst

%.zst: $(work)/%
	zstd -19 --quiet --force $< -o $@

$(work)/shop: $(wildcard shop/*)
	mkdir -p $(work)
	cd shop && $(CXX) $(FLAGS) $(INSTRUMENT) $(SOURCES) -o $@

$(work)/shop.profraw: $(work)/shop
	MEMPROF_OPTIONS=log_path=$@ $<
	mv $@.* $@

$(work)/shop.memprofdata: $(work)/shop.profraw
	llvm-profdata-$(LLVM) merge $< --profiled-binary $(work)/shop -o $@

# Unlike nm, the raw profile's dump also names the functions that were inlined.
$(work)/shop.names.txt: $(work)/shop.profraw
	llvm-profdata-$(LLVM) show --memory $< --profiled-binary $(work)/shop | sed -n 's/^ *SymbolName: //p' | LC_ALL=C sort -u > $@

# The whole program after matching, as a full LTO link sees it.
$(work)/shop.ll: $(work)/shop.memprofdata
	cd shop && for source in $(SOURCES); do \
		$(CXX) $(FLAGS) -flto=full -fmemory-profile-use=$< -mllvm -memprof-report-hinted-sizes \
			-c $$source -o $(work)/$$source.o || exit; \
	done
	llvm-link-$(LLVM) -S $(SOURCES:%=$(work)/%.o) -o $@

# The same as ThinLTO objects.
$(work)/shop.a: $(work)/shop.memprofdata
	cd shop && for source in $(SOURCES); do \
		$(CXX) $(FLAGS) -flto=thin -fmemory-profile-use=$< -mllvm -memprof-report-hinted-sizes \
			-c $$source -o $(work)/$${source%.cpp}.o || exit; \
	done
	rm -f $@
	llvm-ar-$(LLVM) rcD $@ $(SOURCES:%.cpp=$(work)/%.o)
