package main

import (
	"fmt"
	"path/filepath"
	"runtime"
	"slices"
	"time"

	"ccgview/ccg"
	"ccgview/ccg/backend"
	"ccgview/ccg/load"
	"ccgview/ccg/planner"
	"ccgview/ccg/profile"
	"ccgview/ccg/replay"
)

const replanRow = "replan"

// replan times our planner against LLVM's plan in our own pass. Both take far
// less than reading the files, so they run in this process, in turns.
func (b bench) replan() error {
	if !b.wants(replanRow) {
		return nil
	}
	measured, err := b.cppcheckJoined()
	if err != nil {
		return fmt.Errorf("%s: %w", replanRow, err)
	}
	const turnsPerRun = 5
	var passTimes, plannerTimes []time.Duration
	var llvm *replay.Replay
	var own *ccg.Plan
	for range turnsPerRun * b.runs {
		runtime.GC()
		start := time.Now()
		pass, err := ccg.Run(measured.Program, ccg.DefaultOptions(), ccg.Observer{})
		passTimes = append(passTimes, time.Since(start))
		if err != nil {
			return err
		}
		llvm = replay.Run(measured.Program, pass.Plan, measured, replay.Options{})
		runtime.GC()
		start = time.Now()
		own, err = planner.Plan(llvm, planner.Options{MaxClones: planner.Unlimited, Recorded: backend.RecordedBy(pass)})
		plannerTimes = append(plannerTimes, time.Since(start))
		if err != nil {
			return err
		}
	}
	median := func(times []time.Duration) time.Duration { return slices.Sorted(slices.Values(times))[len(times)/2] }
	header := []string{"Planning for cppcheck's profile and code", "Wall", "Ratio", "Hinted", "Wrongly hinted", "Clones"}
	t := table{labels: 1, header: header}
	add := func(name string, wall time.Duration, totals replay.Totals) {
		t.add(name, fmt.Sprintf("%.0f ms", 1000*wall.Seconds()), ratio(wall, median(passTimes)),
			megabytes(int64(totals.HintedColdBytes)), megabytes(int64(totals.WronglyHintedBytes)), fmt.Sprint(totals.FunctionClones))
	}
	add("LLVM's plan, by our pass", median(passTimes), llvm.Totals)
	add("The planner", median(plannerTimes), llvm.Under(own).Totals)
	return nil
}

func (in inputs) cppcheckJoined() (*profile.Matched, error) {
	stem := filepath.Join(in.shared, "real", "cppcheck")
	files, closeFiles, err := load.Open([]string{stem + ".memprofdata.zst", stem + ".calls.ll.zst"}, nil)
	if err != nil {
		return nil, err
	}
	defer closeFiles()
	options := load.Options{OnlySpliced: true}
	set, err := load.Set{}.Add(files, options)
	if err != nil {
		return nil, err
	}
	read, err := set.Resolve(options)
	if err != nil {
		return nil, err
	}
	thresholds := profile.DefaultThresholds()
	thresholds.AveLifetimeColdThreshold, thresholds.LifetimeAccessDensityColdThreshold = 0, 2000
	return read.Spliced.Model(read.Symbols).Bind(read.Program).Recorded(thresholds), nil
}
