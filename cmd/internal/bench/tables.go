package main

import (
	"errors"
	"fmt"
	"slices"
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
	names, measures := []string{"`ccgview summary`"}, []measure{nativeCost}
	if b.tab {
		names, measures = append(names, "in the tab"), append(measures, tabCost)
	}
	if b.peer {
		names = slices.Insert(names, 0, "`"+j.peerName+"`")
		measures = slices.Insert(measures, 0, func(j job) (cost, error) { return j.peer() })
	}
	costs, err := medians(b.runs, j, measures...)
	title := fmt.Sprintf("%s (%s)", r.title, megabytes(j.size()))
	for i, c := range costs {
		cells := append([]string{title, names[i]}, c.cells()...)
		if peer := costs[0]; b.peer && i > 0 {
			cells = append(cells, ratio(peer.wall, c.wall), ratio(peer.cpu, c.cpu), ratio(peer.peakBytes, c.peakBytes))
		}
		t.add(cells...)
		title = ""
	}
	return err
}

// scaling runs the two sizes of the module in turns. Their rows above are minutes apart, and so cannot be compared.
func (b bench) scaling() error {
	if !b.wants(scalingRow) {
		return nil
	}
	var measures []measure
	for _, r := range []row{largeRow, hugeRow} {
		j, err := r.prepare(b.inputs)
		if err != nil {
			return fmt.Errorf("%s: %w", scalingRow, err)
		}
		measures = append(measures, nativeOf(j))
	}
	costs, err := medians(b.runs, job{}, measures...)
	if err != nil {
		return fmt.Errorf("%s: %w", scalingRow, err)
	}
	large, huge := costs[0], costs[1]
	t := table{labels: 1, header: []string{"`ccgview summary`, in turns", "Wall", "CPU", "Peak memory"}}
	t.add(append([]string{largeRow.title}, large.cells()...)...)
	t.add(append([]string{hugeRow.title}, huge.cells()...)...)
	t.add("Growth", ratio(huge.wall, large.wall), ratio(huge.cpu, large.cpu), ratio(huge.peakBytes, large.peakBytes))
	return nil
}
