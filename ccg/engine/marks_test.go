package engine

import (
	"slices"
	"testing"

	"ccgview/ccg/ccgtest"
	"ccgview/ccg/view"
)

func TestMarks(t *testing.T) {
	d := newTester(t, ccgtest.Parse(blockedProgram))
	views := []view.DrawRequest{d.pane(0, "before"), d.pane(0, "after")}
	drawings := []view.Drawing{d.draw(views[0]), d.draw(views[1])}
	boxes := func(shown int, ids []string) (names []string) {
		for _, item := range drawings[shown].Items {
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
		request                             view.MarksRequest
		sameBefore, sameAfter, relatedAfter []string
		copies                              []int32
		contexts                            [][2]int
	}{
		{
			"an original", view.MarksRequest{MarkSubject: view.MarkSubject{Item: d.item(drawings[0], "make:1: ").ID}},
			[]string{"make:1"}, []string{"make:1", clone}, []string{"init:1", "load:1", "make:1", clone, "serve:1", "visit:1"}, []int32{0, 1}, [][2]int{{1, 3}},
		},
		{
			"a clone", view.MarksRequest{MarkSubject: view.MarkSubject{Item: d.item(drawings[1], clone).ID, View: 1}},
			[]string{"make:1"}, []string{clone}, []string{"init:1", clone}, []int32{1}, [][2]int{{3, 3}},
		},
		{
			"an arrow", view.MarksRequest{MarkSubject: view.MarkSubject{Item: d.item(drawings[0], "serve:1 → ").ID}},
			nil, nil, []string{"make:1", "serve:1", "visit:1"}, []int32{0}, [][2]int{{2, 2}},
		},
		{
			"a context", view.MarksRequest{MarkSubject: view.MarkSubject{Context: 1}},
			[]string{"make:1", "visit:1"}, []string{"make:1", "visit:1"}, []string{"load:1", "make:1", "visit:1"}, []int32{0}, [][2]int{{1, 1}},
		},
		{
			"a copy", view.MarksRequest{MarkSubject: view.MarkSubject{Copy: new(int32(1))}},
			[]string{"make:1"}, []string{clone}, []string{"init:1", clone}, []int32{1}, [][2]int{{3, 3}},
		},
		{
			"an obstacle", view.MarksRequest{MarkSubject: view.MarkSubject{Obstacle: d.current.ID(d.current.Obstacles[0].Place)}},
			[]string{"visit:1"}, []string{"visit:1"}, []string{"load:1", "make:1", "visit:1"}, []int32{0}, [][2]int{{1, 1}},
		},
		{"what is gone", view.MarksRequest{MarkSubject: view.MarkSubject{Item: "n999"}}, nil, nil, nil, nil, nil},
	} {
		c.request.Views = views
		m, err := d.current.Marks(c.request)
		d.check(err)
		if !slices.Equal(boxes(0, m.Views[0].Same), c.sameBefore) || !slices.Equal(boxes(1, m.Views[1].Same), c.sameAfter) ||
			!slices.Equal(
				boxes(1, m.Views[1].Related),
				c.relatedAfter,
			) || !slices.Equal(m.Copies, c.copies) || !slices.Equal(m.Contexts, c.contexts) {
			t.Errorf("%s marks %+v", c.name, m)
		}
	}
}

func TestDetail(t *testing.T) {
	const symbol = "_ZN6Parser8addTokenEPKc"
	program := ccgtest.Parse(blockedProgram)
	allocation := &program.Calls[program.Contexts[0].Alloc]
	program.Functions[allocation.Func].Name, allocation.Source[0].Function = symbol, symbol
	d := newTester(t, program)
	shown := d.pane(0, "after")
	for title, fields := range map[string][]view.Field{
		"Parser::addToken:1 (.memprof.1)": {
			{Label: "Function", Value: "Parser::addToken(char const*).memprof.1"},
			{Label: "Symbol", Value: symbol + ".memprof.1"},
			{Label: "Place", Value: "test.cpp:1:1"},
			{Label: "Hint", Value: "cold hint"},
			{Label: "Stack ids", Value: "5"},
			{Label: "Cold", Value: "50 bytes in 1 context"},
			{Label: "Context ids", Value: "3"},
		},
		"init:1: ":  {{Label: "Calls", Value: "Parser::addToken.memprof.1"}},
		"visit:1: ": {{Label: "Calls", Value: "through a pointer"}, {Label: "Blocks", Value: "3,000 bytes in 1 context"}, {Label: "Context ids", Value: "1 2"}},
		"serve:1 → ": {
			{Label: "Caller", Value: "serve  test.cpp:1:1"}, {Label: "Callee", Value: "visit  test.cpp:1:1"},
			{Label: "Not cold", Value: "100 bytes in 1 context"},
		},
	} {
		detail, err := d.current.Detail(view.DetailRequest{View: shown, ID: d.item(d.draw(shown), title).ID})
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
