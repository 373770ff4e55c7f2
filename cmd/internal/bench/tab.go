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
	ReadyMs, FirstDrawingMs, CPUMs       float64
	PeakBytes                            float64
	ThresholdMs, SelectMs, LongestTaskMs float64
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
	return errors.Join(b.latency("cppcheck's profile", indexedJob), b.latency("the same, joined with its call graph", joinedJob))
}

func (b bench) latency(title string, prepare func(inputs) (job, error)) error {
	j, err := prepare(b.inputs)
	if err != nil {
		return err
	}
	runs := make([]tabFigures, b.runs)
	for i := range runs {
		if runs[i], err = inTab(j, "--interact"); err != nil {
			return fmt.Errorf("%s: %w", latencyRow, err)
		}
	}
	t := table{labels: 1, header: []string{"In the tab, on " + title, "Median", "Worst"}}
	add := func(what string, ms func(tabFigures) float64) {
		slices.SortFunc(runs, func(x, y tabFigures) int { return cmp.Compare(ms(x), ms(y)) })
		t.add(what, fmt.Sprintf("%.0f ms", ms(runs[b.runs/2])), fmt.Sprintf("%.0f ms", ms(runs[b.runs-1])))
	}
	add("The empty page is ready", func(f tabFigures) float64 { return f.ReadyMs })
	add("A threshold change shows its result", func(f tabFigures) float64 { return f.ThresholdMs })
	add("A selected allocation is drawn", func(f tabFigures) float64 { return f.SelectMs })
	add("The longest task on the main thread", func(f tabFigures) float64 { return f.LongestTaskMs })
	return nil
}
