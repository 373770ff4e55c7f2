// Command bench runs ccgview and LLVM's tools side by side on Linux, and prints
// Markdown tables. Run it with `make bench`; docs/performance.md has the method.
package main

import (
	"errors"
	"flag"
	"log"
	"path/filepath"
	"slices"
	"strings"

	"ccgview/cmd/internal/callgraph"
)

// bench is one run's choices.
type bench struct {
	inputs
	chosen      []string
	runs, scale int
	tab, peer   bool
}

const scalingRow, latencyRow = "scaling", "latency"

// realRows need profiles that are not part of the project.
var realRows = []string{"indexed", joinRow, replanRow, latencyRow, "commands-real"}

func rowNames() []string {
	var names []string
	for _, r := range rows {
		names = append(names, r.name)
	}
	for _, r := range commandRows {
		names = append(names, r.name)
	}
	names = append(names, scalingRow, joinRow, latencyRow, replanRow)
	for _, s := range callgraph.Shapes {
		names = append(names, s.Name)
	}
	return names
}

func main() {
	log.SetFlags(0)
	log.SetPrefix("bench: ")
	var b bench
	chosen := flag.String("rows", strings.Join(rowNames(), ","), "what to measure")
	flag.IntVar(&b.runs, "runs", 3, "how often to run each; the median is shown")
	flag.IntVar(&b.scale, "scale", 1, "a `factor` for the sizes of the shapes")
	flag.BoolVar(&b.tab, "tab", true, "also measure in headless Chromium")
	flag.BoolVar(&b.peer, "peer", true, "also measure LLVM's tool")
	flag.StringVar(&b.cache, "cache", ".cache/bench", "the `folder` that keeps generated inputs")
	flag.StringVar(&b.shared, "shared", "", "the `folder` with real/; the rows on its profiles are left out without it")
	flag.Parse()

	b.chosen = strings.Split(*chosen, ",")
	for _, name := range b.chosen {
		if !slices.Contains(rowNames(), name) {
			log.Fatalf("there is no row %q among %s", name, strings.Join(rowNames(), ", "))
		}
	}
	b.chosen = slices.DeleteFunc(b.chosen, func(name string) bool {
		leftOut := b.shared == "" && slices.Contains(realRows, name)
		if leftOut {
			log.Printf("the row %s is left out: it needs the real profiles, which SHARED=FOLDER names", name)
		}
		return leftOut
	})
	if b.runs < 1 || b.scale < 1 {
		log.Fatal("-runs and -scale must be at least 1")
	}
	var err error
	if b.cache, err = filepath.Abs(b.cache); err != nil {
		log.Fatal(err)
	}
	// A row that fails does not waste the others. The last makes this process large, and with it any later child's peak.
	if err := errors.Join(b.compare(), b.scaling(), b.join(), b.commands(), b.latencies(), b.growth(), b.replan()); err != nil {
		log.Fatal(err)
	}
}

func (b bench) wants(name string) bool { return slices.Contains(b.chosen, name) }
