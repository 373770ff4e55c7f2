// Package summarytest has what the tests of the ThinLTO readers share.
package summarytest

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault/faulttest"
	"ccgview/ccg/load/link"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/profile"
)

var (
	formNames    = [...]string{summary.Function: "function", summary.Variable: "variable", summary.Alias: "alias"}
	linkageNames = [...]string{summary.Strong: "strong", summary.Weak: "weak", summary.Local: "local", summary.Borrowed: "borrowed"}
)

// Describe spells out a module's definitions, in alphabetical order and with
// stack ids as IR prints them.
func Describe(m *summary.Module) string {
	var definitions []string
	for _, d := range m.Definitions {
		definitions = append(definitions, describer{m}.definition(d))
	}
	slices.Sort(definitions)
	return strings.Join(definitions, "")
}

type describer struct{ *summary.Module }

func (m describer) name(id summary.SymbolID) string {
	return (&ccg.Function{Name: m.Symbols[id].Name, GUID: m.Symbols[id].GUID}).Symbol()
}

func (m describer) stack(frames []ccg.Frame) (ids []int64) {
	for _, frame := range frames {
		ids = append(ids, int64(m.StackIDs[frame]))
	}
	return ids
}

func (m describer) definition(d summary.Definition) string {
	var text strings.Builder
	fmt.Fprintf(&text, "%s: %s %s\n", m.name(d.Symbol), linkageNames[d.Linkage], formNames[d.Form])
	if d.Form == summary.Alias {
		fmt.Fprintf(&text, "  of %s\n", m.name(d.Aliasee))
	}
	for _, ref := range d.Refs {
		fmt.Fprintf(&text, "  uses %s\n", m.name(ref))
	}
	for _, edge := range d.Edges {
		if edge.Tail {
			fmt.Fprintf(&text, "  tail-calls %s\n", m.name(edge.Callee))
		}
		if edge.Hotness != summary.Uncounted && d.CallsIndirectly {
			fmt.Fprintf(&text, "  may reach %s\n", m.name(edge.Callee))
		}
	}
	for _, site := range d.Allocations {
		text.WriteString("  allocates\n")
		for _, c := range site.Contexts {
			fmt.Fprintf(&text, "    %s %v %v\n", c.Kind, m.stack(c.Callers), c.Sizes)
		}
	}
	for _, site := range d.Callsites {
		fmt.Fprintf(&text, "  calls %s at %v\n", m.name(site.Callee), m.stack(site.Stack))
	}
	return text.String()
}

// WantUsable checks the outcome of reading arbitrary bytes: a fault, or modules
// that link to a fault or to a program that can be cloned.
func WantUsable(t testing.TB, err error, modules ...*summary.Module) {
	t.Helper()
	var linked *link.Linked
	if err == nil {
		linked, err = link.Link(modules, link.Options{Measured: code.NewMeasured([]uint64{profile.GUID("main")})})
	}
	if err != nil {
		faulttest.Want(t, err)
		return
	}
	options := ccg.DefaultOptions()
	options.Verify = true
	if _, err := ccg.Run(linked.Program, options, ccg.Observer{}); err != nil {
		t.Error(err)
	}
}
