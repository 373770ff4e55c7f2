package main

import (
	"os"
	"path/filepath"
)

// job is what we are given in one row, and the peer's command on the same files.
type job struct {
	// subcommand is summary if it is empty.
	subcommand     string
	files, options []string
	peerName       string
	peer           func() (cost, error)
}

// row is one comparison with LLVM.
type row struct {
	name, title string
	prepare     func(inputs) (job, error)
}

var (
	largeRow = row{"large", "The large module", func(in inputs) (job, error) { return againstOpt(in.module("large.ll", 1)) }}
	hugeRow  = row{"huge", "Ten times that", func(in inputs) (job, error) { return againstOpt(in.module("huge.ll", 10)) }}
)

var rows = []row{
	largeRow,
	hugeRow,
	{"clang", "Clang's IR with debug info", func(in inputs) (job, error) { return againstOpt(in.clangModule()) }},
	{"objects", "ThinLTO objects", disassemblyJob},
	{"thinlink", "The same with their profile, against their thin link", thinLinkJob},
	{"twogb", "The same among 2 GB of objects", twoGigabyteJob},
	{"indexed", "cppcheck's indexed profile", indexedJob},
	{"raw", "A raw profile and its binary", rawJob},
	{"rawcold", "The same, with cold contexts to clone for", rawColdJob},
	{"audit", "Its audit, with a binary of 100 MB", auditJob},
}

func againstOpt(module string, err error) (job, error) {
	return job{files: []string{module}, peerName: "opt-22", peer: func() (cost, error) {
		return toEnd([]string{
			"opt-22", "-passes=memprof-context-disambiguation", "-supports-hot-cold-new",
			"-disable-output", "-disable-verify", module,
		})
	}}, err
}

func indexedJob(in inputs) (job, error) {
	profile, err := in.unpacked("cppcheck.memprofdata")
	return job{
		files:    []string{profile, filepath.Join(in.shared, "real", "cppcheck.names.txt")},
		options:  []string{"lifetime-access-density-cold-threshold=2000", "ave-lifetime-cold-threshold=0"},
		peerName: "llvm-profdata-22 show",
		peer: func() (cost, error) {
			return toFirstLine([]string{"llvm-profdata-22", "show", "--memory", profile})
		},
	}, err
}

// rawColdJob adds the cloning, of which the peer does none.
func rawColdJob(in inputs) (job, error) {
	j, err := rawJob(in)
	j.options = workloadThresholds
	return j, err
}

func rawJob(in inputs) (job, error) {
	profile, binary, err := in.rawProfile()
	return job{
		files:    []string{profile, binary},
		peerName: "llvm-profdata-22 merge",
		peer: func() (cost, error) {
			merged := filepath.Join(in.cache, "merged.memprofdata")
			defer os.Remove(merged)
			return toEnd([]string{"llvm-profdata-22", "merge", profile, "--profiled-binary", binary, "-o", merged})
		},
	}, err
}

func (j job) size() (bytes int64) {
	for _, file := range j.files {
		if info, err := os.Stat(file); err == nil {
			bytes += info.Size()
		}
	}
	return bytes
}
