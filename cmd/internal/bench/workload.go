package main

import (
	"embed"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"path/filepath"
	"strings"
)

//go:embed workload
var workloadFiles embed.FS

// The workload is a C++ program in layers. Each function may fill a record of
// standard containers, and then calls one of four functions a little deeper.
// These figures give about 200 MB of IR and 300,000 contexts.
const (
	workloadFunctions = 2400
	workloadLayers    = 30
	workloadUnits     = 24
	workloadJobs      = 29_400
	recordTypes       = 12
)

// recordStatements allocate through different amounts of inlined library code.
var recordStatements = []string{
	`record->title.assign(20 + job.pick(40), 't');`,
	`record->items.push_back({{1}, std::string(24, 'i')});`,
	`record->offsets.resize(4 + job.pick(60));`,
	`record->offsets.push_back(job.pick(100));`,
	`record->byKey[job.pick(100)].label = "a label too long to fit inline";`,
	`record->notes.emplace(job.pick(100), record->title + " and a note about it");`,
	`record->summary = std::make_shared<decltype(record->summary)::element_type>();`,
	`record->title += std::to_string(job.state) + " was the state";`,
}

// writeWorkload writes the program's source into a folder.
func writeWorkload(folder string) error {
	fixed, err := fs.Sub(workloadFiles, "workload")
	if err != nil {
		return err
	}
	if err := os.CopyFS(folder, fixed); err != nil {
		return err
	}
	random := rand.New(rand.NewPCG(1, 1))
	for unit := range workloadUnits {
		var source strings.Builder
		source.WriteString("#include \"workload.h\"\n")
		for function := unit; function < workloadFunctions; function += workloadUnits {
			writeStep(&source, function, random)
		}
		if err := os.WriteFile(filepath.Join(folder, fmt.Sprintf("unit%d.cpp", unit)), []byte(source.String()), 0o666); err != nil {
			return err
		}
	}
	return nil
}

func writeStep(source *strings.Builder, function int, random *rand.Rand) {
	const perLayer = workloadFunctions / workloadLayers
	var calls []string
	for range 4 {
		layer := function/perLayer + 1 + random.IntN(3)/2
		if layer >= workloadLayers {
			break
		}
		callee := layer*perLayer + random.IntN(perLayer)
		call := "step%d(job);"
		switch kind := random.IntN(100); {
		case kind < 1:
			call = "archive<step%d>(job);"
		case kind < 3:
			call = "dispatch(HandlerOf<step%d>(), job);"
		case kind < 5:
			call, callee = "if (job.retries-- > 0) step%d(job);", max(0, callee-3*perLayer)
		case kind < 30:
			call = "guarded<step%d>(job);"
		}
		fmt.Fprintf(source, "\nStep step%d;", callee)
		calls = append(calls, fmt.Sprintf(call, callee))
	}

	fmt.Fprintf(source, "\n[[gnu::noinline]] void step%d(Job &job) {\n", function)
	fmt.Fprintf(source, "  if (job.pick(7) == 0) {\n    auto record = std::make_unique<Record<%d>>();\n", random.IntN(recordTypes))
	for _, i := range random.Perm(len(recordStatements))[:4] {
		fmt.Fprintf(source, "    %s\n", recordStatements[i])
	}
	source.WriteString("    job.finish(std::move(record));\n  }\n  unsigned way = job.pick(16);\n")
	// Each call is taken half as often as the one before, as some paths are hot and most are rare.
	for i, call := range calls {
		fmt.Fprintf(source, "  if (way >= %d) {\n    %s\n    return;\n  }\n", []int{8, 4, 2, 0}[i], call)
	}
	source.WriteString("}\n")
}
