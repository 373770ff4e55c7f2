package main

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"slices"
	"strings"
	"time"
)

// tabFigures are what web/scripts/bench.mjs prints.
type tabFigures struct {
	ReadyMs, FirstDrawingMs, CPUMs, PeakBytes float64
	Views                                     []viewFigures
}

// viewFigures has the CPU time of the whole browser, and that of the longest task on the page's main thread.
type viewFigures struct {
	Name                          string
	ShownMs, CPUMs, LongestTaskMs float64
}

func inTab(j job, flags ...string) (tabFigures, error) {
	args := append([]string{"web/scripts/bench.mjs"}, flags...)
	for _, option := range j.options {
		args = append(args, "--option", option)
	}
	var printed strings.Builder
	cmd := exec.Command("node", append(args, j.files...)...)
	cmd.Stdout = &printed
	var figures tabFigures
	if err := runTool(cmd); err != nil {
		return figures, err
	}
	err := json.Unmarshal([]byte(printed.String()), &figures)
	return figures, err
}

func milliseconds(ms float64) time.Duration { return time.Duration(ms * float64(time.Millisecond)) }

func tabCost(j job) (cost, error) {
	f, err := inTab(j)
	return cost{milliseconds(f.FirstDrawingMs), milliseconds(f.CPUMs), int64(f.PeakBytes)}, err
}

func (b bench) latencies() error {
	if !b.wants(latencyRow) || !b.tab {
		return nil
	}
	return errors.Join(
		b.latency("the example program", exampleJob),
		b.latency("cppcheck's profile", indexedJob),
		b.latency("the same, joined with its call graph", joinedJob),
	)
}

// latency shows each view of the page in turn, and prints the medians of the runs.
func (b bench) latency(title string, prepare func(inputs) (job, error)) error {
	j, err := prepare(b.inputs)
	if err != nil {
		return err
	}
	runs := make([]tabFigures, b.runs)
	for i := range runs {
		runs[i], err = inTab(j, "--views")
		if err != nil {
			return fmt.Errorf("%s: %w", latencyRow, err)
		}
	}
	median := func(ms func(tabFigures) float64) string {
		slices.SortFunc(runs, func(x, y tabFigures) int { return cmp.Compare(ms(x), ms(y)) })
		return fmt.Sprintf("%.0f ms", ms(runs[b.runs/2]))
	}
	t := table{labels: 1, header: []string{"In the tab, on " + title, "Shown after", "CPU", "Longest task on the main thread"}}
	t.add("The empty page", median(func(f tabFigures) float64 { return f.ReadyMs }))
	t.add("The first graph",
		median(func(f tabFigures) float64 { return f.FirstDrawingMs }),
		median(func(f tabFigures) float64 { return f.CPUMs }))
	for i, view := range runs[0].Views {
		t.add(view.Name,
			median(func(f tabFigures) float64 { return f.Views[i].ShownMs }),
			median(func(f tabFigures) float64 { return f.Views[i].CPUMs }),
			median(func(f tabFigures) float64 { return f.Views[i].LongestTaskMs }))
	}
	return nil
}
