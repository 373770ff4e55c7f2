package engine

import (
	"slices"
	"testing"

	"ccgview/ccg/ccgtest"
	"ccgview/ccg/draw"
)

func TestMarks(t *testing.T) {
	d := newDrawer(t, ccgtest.Parse(blockedProgram))
	views := []DrawRequest{d.pane(0, "before"), d.pane(0, "after")}
	drawings := []draw.Drawing{d.draw(views[0]), d.draw(views[1])}
	boxes := func(view int, ids []string) (names []string) {
		for _, item := range drawings[view].Items {
			if item.Type == "node" && slices.Contains(ids, item.ID) {
				names = append(names, item.Name)
			}
		}
		slices.Sort(names)
		return names
	}
	const clone = "make:1 (.memprof.1)"
	for _, c := range []struct {
		name                                string
		request                             MarksRequest
		sameBefore, sameAfter, relatedAfter []string
		copies                              []int32
		contexts                            [][2]int
	}{
		{
			"an original", MarksRequest{Item: d.item(drawings[0], "make:1: ").ID},
			[]string{"make:1"}, []string{"make:1", clone}, []string{"init:1", "load:1", "make:1", clone, "serve:1", "visit:1"}, []int32{0, 1}, [][2]int{{1, 3}},
		},
		{
			"a clone", MarksRequest{Item: d.item(drawings[1], clone).ID, View: 1},
			[]string{"make:1"}, []string{clone}, []string{"init:1", clone}, []int32{1}, [][2]int{{3, 3}},
		},
		{
			"an arrow", MarksRequest{Item: d.item(drawings[0], "serve:1 → ").ID},
			nil, nil, []string{"make:1", "serve:1", "visit:1"}, []int32{0}, [][2]int{{2, 2}},
		},
		{
			"a context", MarksRequest{Context: 1},
			[]string{"make:1", "visit:1"}, []string{"make:1", "visit:1"}, []string{"load:1", "make:1", "visit:1"}, []int32{0}, [][2]int{{1, 1}},
		},
		{
			"a copy", MarksRequest{Copy: new(int32(1))},
			[]string{"make:1"}, []string{clone}, []string{"init:1", clone}, []int32{1}, [][2]int{{3, 3}},
		},
		{
			"an obstacle", MarksRequest{Obstacle: d.current.Obstacles[0].ID()},
			[]string{"visit:1"}, []string{"visit:1"}, []string{"load:1", "make:1", "visit:1"}, []int32{0}, [][2]int{{1, 1}},
		},
		{"what is gone", MarksRequest{Item: "n999"}, nil, nil, nil, nil, nil},
	} {
		c.request.Views = views
		m, err := d.Marks(c.request)
		d.check(err)
		if !slices.Equal(boxes(0, m.Views[0].Same), c.sameBefore) || !slices.Equal(boxes(1, m.Views[1].Same), c.sameAfter) ||
			!slices.Equal(boxes(1, m.Views[1].Related), c.relatedAfter) || !slices.Equal(m.Copies, c.copies) || !slices.Equal(m.Contexts, c.contexts) {
			t.Errorf("%s marks %+v", c.name, m)
		}
	}
}

func TestDetail(t *testing.T) {
	const symbol = "_ZN6Parser8addTokenEPKc"
	program := ccgtest.Parse(blockedProgram)
	allocation := &program.Calls[program.Contexts[0].Alloc]
	program.Functions[allocation.Func].Name, allocation.Source[0].Function = symbol, symbol
	d := newDrawer(t, program)
	view := d.pane(0, "after")
	for title, fields := range map[string][]Field{
		"Parser::addToken:1 (.memprof.1)": {
			{"Function", "Parser::addToken(char const*).memprof.1"},
			{"Symbol", symbol + ".memprof.1"},
			{"Place", "test.cpp:1:1"},
			{"Hint", "cold"},
			{"Stack ids", "5"},
			{"Cold", "50 bytes in 1 context"},
			{"Context ids", "3"},
		},
		"init:1: ":   {{"Calls", "Parser::addToken.memprof.1"}},
		"visit:1: ":  {{"Calls", "through a pointer"}, {"Blocked here", "3,000 bytes in 1 context"}, {"Context ids", "1 2"}},
		"serve:1 → ": {{"Caller", "serve  test.cpp:1:1"}, {"Callee", "visit  test.cpp:1:1"}, {"Not cold", "100 bytes in 1 context"}},
	} {
		detail, err := d.Detail(DetailRequest{View: view, ID: d.item(d.draw(view), title).ID})
		d.check(err)
		for _, field := range fields {
			if !slices.Contains(detail.Fields, field) {
				t.Errorf("%s lacks %q among %q", title, field, detail.Fields)
			}
		}
		if (detail.Obstacle != "") != (title == "visit:1: ") {
			t.Errorf("%s has the obstacle %q", title, detail.Obstacle)
		}
	}
}
