// Command synth prints a module with MemProf metadata as IR text: a seeded random one, or a shape at some size.
package main

import (
	"flag"
	"log"
	"os"
	"slices"
	"strings"

	"ccgview/cmd/internal/callgraph"
)

func main() {
	log.SetFlags(0)
	var names []string
	for _, shape := range callgraph.Shapes {
		names = append(names, shape.Name)
	}
	var recipe callgraph.Recipe
	flag.Uint64Var(&recipe.Seed, "seed", 1, "which random module")
	flag.IntVar(&recipe.Functions, "functions", 24, "its number of functions")
	flag.IntVar(&recipe.Depth, "depth", 6, "its number of layers")
	flag.IntVar(&recipe.Contexts, "contexts", 40, "the stacks to draw; repeats are dropped")
	flag.BoolVar(&recipe.Twins, "twins", true, "give some calls a second one with the same frames")
	name := flag.String("shape", "", "instead of a random module, one of "+strings.Join(names, ", "))
	size := flag.Int("n", 1000, "the size of the shape")
	flag.Parse()

	var module *callgraph.Module
	switch shape := slices.Index(names, *name); {
	case flag.NArg() > 0 || recipe.Depth < 1 || *size < 1 || (shape < 0 && *name != ""):
		flag.Usage()
		os.Exit(2)
	case shape < 0:
		module = callgraph.Random(recipe)
	default:
		module = callgraph.Shapes[shape].Module(*size)
	}
	if err := module.Write(os.Stdout); err != nil {
		log.Fatal(err)
	}
}
