package main

import (
	"errors"
	"fmt"
	"io"
	"strings"
	"time"
)

// table prints Markdown row by row, and nothing if it gets no row.
type table struct {
	// header's first labels columns are text, and the rest are figures.
	header  []string
	labels  int
	started bool
}

func (t *table) add(cells ...string) {
	if !t.started {
		t.started = true
		fmt.Printf("\n| %s |\n|%s%s\n", strings.Join(t.header, " | "),
			strings.Repeat("---|", t.labels), strings.Repeat("--:|", len(t.header)-t.labels))
	}
	cells = append(cells, make([]string, len(t.header)-len(cells))...)
	fmt.Printf("| %s |\n", strings.Join(cells, " | "))
}

func seconds(d time.Duration) string { return fmt.Sprintf("%.2f s", d.Seconds()) }

func megabytes(bytes int64) string { return fmt.Sprintf("%.0f MB", float64(bytes)/1e6) }

func ratio[N ~int64](a, b N) string { return fmt.Sprintf("%.1f×", float64(a)/float64(b)) }

func (c cost) cells() []string {
	return []string{seconds(c.wall), seconds(c.cpu), megabytes(c.peakBytes)}
}

func (b bench) compare() error {
	t := table{labels: 2, header: []string{"Input", "Run", "Wall", "CPU", "Peak memory", "Faster", "Less CPU", "Less memory"}}
	var failures []error
	for _, r := range rows {
		if !b.wants(r.name) {
			continue
		}
		if err := b.compareRow(&t, r); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", r.name, err))
		}
	}
	return errors.Join(failures...)
}

func (b bench) compareRow(t *table, r row) error {
	j, err := r.prepare(b.inputs)
	if err != nil {
		return err
	}
	title := fmt.Sprintf("%s (%s)", r.title, megabytes(j.size()))
	add := func(run string, cells ...string) {
		t.add(append([]string{title, run}, cells...)...)
		title = ""
	}
	var peer cost
	if b.peer {
		if peer, err = j.peer(); err != nil {
			return err
		}
		add("`"+j.peerName+"`", peer.cells()...)
	}
	addOurs := func(run string, measure func(job) (cost, error)) error {
		ours, err := median(b.runs, j, measure)
		if err != nil {
			return err
		}
		cells := ours.cells()
		if b.peer {
			cells = append(cells, ratio(peer.wall, ours.wall), ratio(peer.cpu, ours.cpu), ratio(peer.peakBytes, ours.peakBytes))
		}
		add(run, cells...)
		return nil
	}
	if err := addOurs("`ccgview summary`", nativeCost); err != nil || !b.tab {
		return err
	}
	return addOurs("in the tab", tabCost)
}

func (b bench) latencies() error {
	if !b.wants(latencyRow) || !b.tab {
		return nil
	}
	j, err := indexedJob(b.inputs)
	if err != nil {
		return err
	}
	figures, err := inTab(j, "--interact")
	if err != nil {
		return fmt.Errorf("%s: %w", latencyRow, err)
	}
	t := table{labels: 1, header: []string{"In the tab, on cppcheck's profile", "Time"}}
	add := func(what string, ms float64) { t.add(what, fmt.Sprintf("%.0f ms", ms)) }
	add("The empty page is ready", figures.ReadyMs)
	add("A threshold change shows its result", figures.ThresholdMs)
	add("A selected allocation is drawn", figures.SelectMs)
	add("The longest task on the main thread", figures.LongestTaskMs)
	return nil
}

func (b bench) growth() error {
	t := table{labels: 1, header: []string{"Shape", "N", "Wall", "CPU", "Peak memory", "CPU per doubling"}}
	var failures []error
	for _, s := range shapes {
		if !b.wants(s.name) {
			continue
		}
		if err := b.growShape(&t, s); err != nil {
			failures = append(failures, fmt.Errorf("%s: %w", s.name, err))
		}
	}
	return errors.Join(failures...)
}

func (b bench) growShape(t *table, s shape) error {
	var previous cost
	for i, size := range []int{s.size / 2, s.size, s.size * 2} {
		path, err := b.written(fmt.Sprintf("%s-%d.ll", s.name, size), func(w io.Writer) error { return s.write(w, size) })
		if err != nil {
			return err
		}
		c, err := median(b.runs, job{files: []string{path}}, nativeCost)
		if err != nil {
			return err
		}
		title, growth := s.title, ""
		if i > 0 {
			title, growth = "", ratio(c.cpu, previous.cpu)
		}
		t.add(append(append([]string{title, fmt.Sprint(size)}, c.cells()...), growth)...)
		previous = c
	}
	return nil
}
