package main

import (
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"ccgview/ccg/view"
)

func TestProgressShowsOnlyLongWorkOnATerminal(t *testing.T) {
	for _, c := range []struct {
		columns int
		work    time.Duration
		want    string
	}{
		{14, time.Second, "\rReading 25%  \r             \r"},
		{14, time.Millisecond, ""},
		{0, time.Second, ""},
	} {
		synctest.Test(t, func(t *testing.T) {
			var out strings.Builder
			line := &progressLine{out: &out, columns: c.columns}
			line.show(view.Progress{Step: "Reading", Done: 1, Total: 4})
			time.Sleep(c.work)
			line.clear()
			time.Sleep(time.Second)
			if out.String() != c.want {
				t.Errorf("%+v: got %q", c, out.String())
			}
		})
	}
}
