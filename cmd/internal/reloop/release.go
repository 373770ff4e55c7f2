package main

import (
	"bytes"
	"go/version"
	"slices"
)

// testedReleases have passed `make test-wasm test-runtime`.
var testedReleases = []string{"go1.26"}

const (
	customSection = 0
	// compilerField leads the compiler's version in the section "producers".
	compilerField = "Go cmd/compile"
)

func fromTestedRelease(module []byte) bool {
	for in := (&reader{data: bytes.TrimPrefix(module, []byte(magic))}); in.more(); {
		id, section := in.byte(), &reader{data: in.sized()}
		if id == customSection && string(section.sized()) == "producers" {
			_, field, _ := bytes.Cut(section.data, []byte(compilerField))
			return slices.Contains(testedReleases, version.Lang(string((&reader{data: field}).sized())))
		}
	}
	return false
}
