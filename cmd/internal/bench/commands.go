package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os/exec"
	"path/filepath"
	"slices"
)

// commandRows are the inputs on which every command is timed.
var commandRows = []row{
	{"commands-small", "the example", exampleJob},
	{"commands-real", "cppcheck", joinedJob},
	{"commands-large", "the workload", thinLinkJob},
}

func exampleJob(inputs) (job, error) {
	return job{files: []string{"static/examples/shop.memprofdata.zst", "static/examples/shop.a.zst"}}, nil
}

// commands sets each command against summary, on a profile with its code.
func (b bench) commands() error {
	var failures []error
	for _, r := range commandRows {
		if !b.wants(r.name) {
			continue
		}
		if err := b.commandsOn(r); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	return errors.Join(failures...)
}

func (b bench) commandsOn(r row) error {
	input, err := r.prepare(b.inputs)
	if err != nil {
		return err
	}
	allocation, err := firstAllocation(input)
	if err != nil {
		return err
	}
	jobs := b.commandJobs(input.files, allocation)
	var measures []measure
	for _, j := range jobs {
		measures = append(measures, nativeOf(j))
	}
	costs, err := medians(b.runs, job{}, measures...)
	if err != nil {
		return err
	}
	header := []string{"Command, on " + r.title, "Wall", "CPU", "Peak memory", "CPU against `summary`", "Memory against `summary`"}
	t := table{labels: 1, header: header}
	summary := costs[0]
	for i, c := range costs {
		ratios := []string{ratio(c.cpu, summary.cpu), ratio(c.peakBytes, summary.peakBytes)}
		t.add(slices.Concat([]string{"`" + jobs[i].subcommand + "`"}, c.cells(), ratios)...)
	}
	return nil
}

// commandJobs starts with summary. Each side of the comparison reads all the files by itself.
func (b bench) commandJobs(files []string, allocation int) []job {
	output := func(name string) string { return "output=" + filepath.Join(b.cache, name) }
	var sides []string
	for _, file := range files {
		sides = append(sides, "old="+file, "new="+file)
	}
	return []job{
		{subcommand: "summary", files: files},
		{subcommand: "explain", files: files, options: []string{fmt.Sprint("alloc=", allocation)}},
		{subcommand: "graph", files: files, options: []string{output("graph.svg")}},
		{subcommand: "clone", files: files},
		{subcommand: "tune", files: files, options: []string{output("tuned")}},
		{subcommand: "report", files: files, options: []string{output("report.html")}},
		{subcommand: "page", files: files, options: []string{output("demo.html")}},
		{subcommand: "diff", options: sides},
	}
}

// firstAllocation is the id of the one that the summary ranks first.
func firstAllocation(j job) (int, error) {
	command := append(j.command(), "--json")
	printed, err := exec.Command(command[0], command[1:]...).Output()
	if err != nil {
		return 0, err
	}
	var summary struct{ Allocations []struct{ ID int } }
	if err := json.Unmarshal(printed, &summary); err != nil {
		return 0, err
	}
	if len(summary.Allocations) == 0 {
		return 0, errors.New("the summary lists no allocation")
	}
	return summary.Allocations[0].ID, nil
}
