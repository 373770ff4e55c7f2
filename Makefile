# `make help` lists the targets.

PREFIX ?= /usr/local
PACKAGES ?= ./ccg/... ./cmd/... ./static/...
# For `make lint`; those that exist only under js/wasm.
WASM_PACKAGES := ./wasm/...

GO_BUILD := go build -trimpath -buildvcs=auto -ldflags='-s -w'
WASM_TEST = GOOS=js GOARCH=wasm RELOOP='$(abspath .tools/reloop)' go test -exec="'$(abspath .ci/run-wasm)'"
export CGO_ENABLED := 0

LINTER_VERSION := v2.16.0
LINTER := .tools/golangci-lint-$(LINTER_VERSION)/golangci-lint
# Debian has no LLVM 23 yet. This is where conda-forge's clang is, or is to be installed.
LLVM23 ?= .tools/llvm23
NODE_MODULES := web/node_modules/.package-lock.json
PAGE := static/built/page.html
# Folders are listed too, so that removing a file rebuilds the page.
PAGE_SOURCES := go.mod $(shell find ccg cmd/internal/apitypes cmd/internal/bundle cmd/internal/reloop wasm web/src web/scripts/zstd.mjs static/* \
	\( -name built -o -name testdata -o -name '*_test.go' \) -prune -o -print)

.DELETE_ON_ERROR:
.PHONY: build command run install site dist test test-go test-wasm test-browser test-runtime \
	lint lint-go lint-web api-types parity bench examples screenshot reloop browsers llvm llvm23 clean help

build: $(PAGE) ## Write bin/ccgview, with the page built in
	$(GO_BUILD) -o bin/ccgview ./cmd/ccgview

command: ## Write bin/ccgview without building the page; needs only Go
	$(GO_BUILD) -o bin/ccgview ./cmd/ccgview

run: build ## Build and open the page, on FILES if given
	bin/ccgview open $(FILES)

install: build ## Copy the command to PREFIX/bin
	install -d '$(DESTDIR)$(PREFIX)/bin'
	install -m 755 bin/ccgview '$(DESTDIR)$(PREFIX)/bin/ccgview'

site: build ## Write site/, a folder for any static host
	mkdir -p site
	bin/ccgview page -o site/index.html
	go run ./cmd/internal/dist -notices site/NOTICES.txt

dist: $(PAGE) ## Write dist/: archives, the one-file page, notices and checksums
	go run ./cmd/internal/dist

test: test-go test-wasm test-browser ## Run the three kinds of test below

test-go: $(PAGE) ## Run the Go tests
	go test $(PACKAGES)
	go test -tags eager ./cmd/ccgview/internal/graphviz

test-wasm: reloop ## Run the core's tests under js/wasm
	$(WASM_TEST) ./ccg/... $(WASM_PACKAGES)

test-browser: build browsers ## Run the browser tests
	cd web && npm test

test-runtime: reloop ## Run Go's own tests of its runtime on code that reloop has rewritten
	$(WASM_TEST) -short runtime reflect sync

lint: lint-go lint-web ## Run the linters and the type checks

lint-go: $(LINTER)
	go vet -tags parity $(PACKAGES)
	$(LINTER) run $(PACKAGES)
ifeq ($(origin PACKAGES),file)
	GOOS=js GOARCH=wasm go vet $(WASM_PACKAGES)
	GOOS=js GOARCH=wasm $(LINTER) run $(WASM_PACKAGES)
endif

lint-web: $(NODE_MODULES) api-types
	cd web && npm run lint && npm run typecheck

api-types: ## Write the page's types for the engine's requests, from Go's
	go run ./cmd/internal/apitypes

parity: build llvm llvm23 ## Compare with LLVM's own tools; SHARED names the folder with outside inputs
	go test -tags parity -count=1 -timeout 45m ./cmd/internal/parity -args -shared='$(abspath $(SHARED))' \
		-llvm23="$$(test -x '$(LLVM23)/bin/clang++' && echo '$(abspath $(LLVM23))')"
	@test -x '$(LLVM23)/bin/clang++' || echo "Left out: the checks on LLVM 23. They need micromamba on the PATH; see docs/agreement.md."
	@$(if $(SHARED),,echo "Left out: the checks on LLVM's own tests and on real profiles. They need SHARED=FOLDER; see docs/agreement.md.")

bench: build browsers llvm ## Time us against LLVM; BENCH=-help lists the options
	go run ./cmd/internal/bench -shared='$(SHARED)' $(BENCH)

examples: llvm ## Profile the example program again, in four minutes
	$(MAKE) --always-make -C static/examples

screenshot: build browsers ## Take the README's screenshot
	cd web && npm run screenshot

clean: ## Remove what was built
	rm -rf bin dist site $(PAGE)

help:
	@awk -F ':.*## ' '/^[a-z-]+:.*## / { printf "%-14s %s\n", $$1, $$2 }' Makefile

reloop:
	go build -o .tools/reloop ./cmd/internal/reloop

browsers:
	@.ci/need "$${CHROMIUM:-chromium}" chromium
	@.ci/need "$${FIREFOX:-firefox-esr}" firefox-esr

llvm:
	@.ci/need zstd zstd
	@.ci/need python3 python3
	@.ci/need g++ g++
	@.ci/need cmake cmake
	@.ci/need ccache ccache
	@.ci/need /usr/include/jemalloc/jemalloc.h libjemalloc-dev
	@.ci/need /usr/include/nlohmann/json.hpp nlohmann-json3-dev
	@for version in 22 19; do \
		.ci/need opt-$$version llvm-$$version && \
		.ci/need ld.lld-$$version lld-$$version && \
		.ci/need clang++-$$version clang-$$version && \
		.ci/need "$$(clang-$$version -print-resource-dir)/lib/linux/libclang_rt.memprof-x86_64.a" libclang-rt-$$version-dev || exit; \
	done

llvm23:
	@if [ ! -x '$(LLVM23)/bin/clang++' ] && command -v micromamba >/dev/null; then \
		micromamba create --yes --quiet --prefix '$(abspath $(LLVM23))' --override-channels -c conda-forge clangxx=23 compiler-rt=23; \
	fi

$(PAGE): $(NODE_MODULES) $(PAGE_SOURCES)
	go run ./cmd/internal/apitypes
	go run ./cmd/internal/bundle

$(NODE_MODULES): web/package-lock.json
	cd web && npm ci --no-audit --no-fund

$(LINTER):
	GOBIN='$(abspath $(@D))' go install github.com/golangci/golangci-lint/v2/cmd/golangci-lint@$(LINTER_VERSION)
