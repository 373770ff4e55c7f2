package main

import (
	"errors"
	"fmt"
	"path/filepath"

	"ccgview/cmd/internal/callgraph"
)

// growth runs each shape at two sizes, which are a factor of ten apart.
func (b bench) growth() error {
	t := table{labels: 2, header: []string{"Shape", "Command", "N", "CPU", "Peak memory", "Growth of CPU", "Growth of memory"}}
	var failures []error
	for _, s := range callgraph.Shapes {
		if !b.wants(s.Name) {
			continue
		}
		summaryErr := b.grow(&t, s, "summary", "json", "what-if=all")
		reportErr := b.grow(&t, s, "report", "output="+filepath.Join(b.cache, "report.html"))
		if err := errors.Join(summaryErr, reportErr); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.Name, err))
		}
	}
	return errors.Join(failures...)
}

func (b bench) grow(t *table, s callgraph.Shape, command string, options ...string) error {
	large := s.Size * b.scale
	var measures []measure
	for _, size := range []int{large / 10, large} {
		path, err := b.synthesized(fmt.Sprintf("%s-%d.ll", s.Name, size), "-shape", s.Name, "-n", fmt.Sprint(size))
		if err != nil {
			return err
		}
		measures = append(measures, nativeOf(job{subcommand: command, files: []string{path}, options: options}))
	}
	costs, err := medians(b.runs, job{}, measures...)
	if err != nil {
		return err
	}
	before, after := costs[0], costs[1]
	t.add(s.Title, "`"+command+"`", fmt.Sprint(large), seconds(after.cpu), megabytes(after.peakBytes),
		ratio(after.cpu, before.cpu), ratio(after.peakBytes, before.peakBytes))
	return nil
}
