// Package llvm writes a result in the line formats of LLVM's pass.
package llvm

import (
	"bufio"
	"cmp"
	"fmt"
	"io"
	"iter"
	"math"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
)

// Lines chooses among the outputs of LLVM's pass.
type Lines struct {
	// Remarks stands for -pass-remarks=memprof-context-disambiguation.
	Remarks bool
	// HintedSizes stands for -memprof-report-hinted-sizes.
	HintedSizes bool
	// Dump stands for -memprof-dump-ccg.
	Dump bool
	// CallText gives the dump each call's instruction, by ccg.CallID. Without
	// it, a call of a module or a profile is shown by its callee alone.
	CallText []string
}

// Write writes a result in LLVM's line formats and order: as opt prints it
// for a module or a profile, and as a ThinLTO link does for summaries.
func Write(w io.Writer, result *ccg.Result, lines Lines) error {
	out := writer{Writer: bufio.NewWriter(w), program: result.Graph.Program, plan: result.Plan, callText: lines.CallText}
	thin := out.program.Origin == ccg.FromSummaries
	if lines.Dump {
		// A result keeps only its last graph, so the earlier ones are made again.
		observer := ccg.Observer{Stage: func(g *ccg.Graph) {
			if g.Stage != ccg.Assigned {
				out.dump(g)
			}
		}}
		if _, err := ccg.Run(out.program, result.Graph.Options, observer); err != nil {
			return err
		}
	}
	if lines.Remarks && !thin {
		out.moduleRemarks()
	}
	if lines.Dump {
		out.dump(result.Graph)
	}
	if lines.HintedSizes {
		out.hintedSizes(result.Graph)
	}
	if lines.Remarks && thin {
		out.backendRemarks()
	}
	return out.Flush()
}

// writer ignores write errors, since Flush returns the first one.
type writer struct {
	*bufio.Writer
	program  *ccg.Program
	plan     *ccg.Plan
	callText []string
}

func (w writer) printf(format string, args ...any) { _, _ = fmt.Fprintf(w, format, args...) }

// harmless keeps a name whole, for scripts, but away from the terminal's controls.
func harmless(text string) string { return wording.Printable(text, math.MaxInt) }

func (w writer) copyName(f ccg.FuncID, copyNumber int32) string {
	return ccg.CopyName(harmless(w.program.Functions[f].Symbol()), copyNumber)
}

var llvmKindNames = [...]string{ccg.None: "None", ccg.NotCold: "NotCold", ccg.Cold: "Cold", ccg.Mixed: "NotColdCold"}

// llvmNodes yields the nodes that LLVM takes to be in the graph.
func llvmNodes(g *ccg.Graph) iter.Seq[ccg.NodeID] {
	return func(yield func(ccg.NodeID) bool) {
		for n := ccg.NodeID(1); int(n) <= g.NodeCount(); n++ {
			if g.Node(n).Believed != ccg.None && !yield(n) {
				return
			}
		}
	}
}

// inLabelOrder sorts ids by the numbers that LLVM prints for them.
func inLabelOrder(g *ccg.Graph, ids ccg.IDSet) []ccg.ID {
	return slices.SortedFunc(ids.All(), func(a, b ccg.ID) int { return cmp.Compare(g.Label(a), g.Label(b)) })
}

// hintedSizes reports what the graph believes of each context that has sizes.
func (w writer) hintedSizes(g *ccg.Graph) {
	for n := range llvmNodes(g) {
		if g.Node(n).Role != ccg.AllocationRole {
			continue
		}
		kind, marked := g.Node(n).Believed, ""
		if hint := w.plan.Decision(g.Calls(n)[0], g.Node(n).Copy).Hint; (hint == ccg.Cold) != (kind == ccg.Cold) {
			marked = " marked " + llvmKindNames[hint] + " due to cold byte percent"
		}
		for _, id := range inLabelOrder(g, g.IDs(n)) {
			context := &w.program.Contexts[g.Context(id)]
			for _, size := range context.Sizes {
				w.printf("MemProf hinting: %s full allocation context %d with total size %d is %s after cloning%s (context id %d)\n",
					llvmKindNames[context.Kind], size.Hash, size.Bytes, llvmKindNames[kind], marked, g.Label(id))
			}
		}
	}
}
