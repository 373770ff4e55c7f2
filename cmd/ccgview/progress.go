package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"ccgview/ccg/report/text"
	"ccgview/ccg/view"
)

// progressLine is one line on a terminal that says what takes so long. A timer
// draws it, so quick work shows nothing, and a long step that reports once still shows.
type progressLine struct {
	out io.Writer

	mu sync.Mutex
	// columns is 0 where nothing is to be shown, as in a pipe.
	columns int
	latest  view.Progress
	timer   *time.Timer
	drawn   bool
}

const progressInterval = 200 * time.Millisecond

func newProgressLine(out io.Writer) *progressLine {
	return &progressLine{out: out, columns: terminalOf(out).Columns}
}

func (p *progressLine) show(progress view.Progress) {
	p.mu.Lock()
	defer p.mu.Unlock()
	p.latest = progress
	if p.timer == nil && p.columns > 0 {
		p.timer = time.AfterFunc(progressInterval, p.draw)
	}
}

func (p *progressLine) draw() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer == nil {
		return
	}
	p.timer, p.drawn = nil, true
	words := p.latest.Step
	if p.latest.Total > 0 {
		words += fmt.Sprintf(" %d%%", 100*p.latest.Done/p.latest.Total)
	}
	// Padding erases the last words without an escape that some consoles lack.
	fmt.Fprintf(p.out, "\r%-*s", p.columns-1, text.Printable(words, p.columns-1))
}

// clear must be called before anything else is printed.
func (p *progressLine) clear() {
	p.mu.Lock()
	defer p.mu.Unlock()
	if p.timer != nil {
		p.timer.Stop()
	}
	if p.drawn {
		fmt.Fprintf(p.out, "\r%*s\r", p.columns-1, "")
	}
	p.timer, p.drawn = nil, false
}

// stop ends the progress, for a command that prints while it works.
func (p *progressLine) stop() {
	p.clear()
	p.mu.Lock()
	defer p.mu.Unlock()
	p.columns = 0
}
