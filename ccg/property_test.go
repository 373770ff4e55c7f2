package ccg_test

import (
	"reflect"
	"testing"

	"pgregory.net/rapid"

	"ccgview/ccg"
	"ccgview/ccg/ccgtest"
)

func drawOptions(t *rapid.T) func(*ccg.Options) {
	drawn := ccg.Options{
		CloningColdThreshold:    rapid.SampledFrom([]uint{100, 50}).Draw(t, "threshold"),
		AllowRecursiveCallsites: rapid.Bool().Draw(t, "callsites"),
		AllowRecursiveContexts:  rapid.Bool().Draw(t, "contexts"),
		CloneRecursiveContexts:  rapid.Bool().Draw(t, "clone"),
		TailCallSearchDepth:     rapid.UintRange(0, 5).Draw(t, "depth"),
		MergeClones:             rapid.Bool().Draw(t, "merge"),
		MergeIteration:          rapid.Bool().Draw(t, "iterate"),
		TopNImportant:           rapid.UintRange(0, 100).Draw(t, "top"),
		FixupImportant:          true,
		Verify:                  true,
	}
	return func(o *ccg.Options) { *o = drawn }
}

func TestEveryStageVerifies(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Everything)
		ccgtest.Run(t, program)
		ccgtest.Run(t, program, drawOptions(t))
	})
}

func TestWatchingChangesNothing(t *testing.T) {
	ccgtest.Check(t, func(t *rapid.T) {
		program := ccgtest.Draw(t, ccgtest.Everything)
		first := ccgtest.Run(t, program)
		var snapshots []*ccg.Graph
		made := 0
		second, err := ccg.Run(program, first.Graph.Options, ccg.Observer{
			Stage: func(g *ccg.Graph) { snapshots = append(snapshots, g.Snapshot()) },
			Move: func(g *ccg.Graph, move ccg.Move) {
				if move.NewClone {
					made++
				}
				if g.Node(move.From).Original != g.Node(move.To).Original {
					t.Fatalf("%+v leaves its family", move)
				}
			},
		})
		if err != nil || !reflect.DeepEqual(first.Plan, second.Plan) {
			t.Fatalf("the second run differs: %v", err)
		}
		if clones := second.Graph.NodeCount() - snapshots[ccg.Resolved].NodeCount(); made != clones {
			t.Fatalf("%d moves made a clone, of %d clones", made, clones)
		}
		for _, snapshot := range snapshots {
			if err := snapshot.Verify(); err != nil {
				t.Fatalf("later stages changed the %s snapshot: %v", snapshot.Stage, err)
			}
		}
	})
}
