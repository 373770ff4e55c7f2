package ir

import (
	"fmt"
	"maps"
	"strings"

	"ccgview/ccg/internal/grow"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/code/meta"
	"ccgview/ccg/load/fault"
)

// tables gathers the chunks of a module.
type tables struct {
	code.Draft
	lines    int
	symbolOf map[string]code.SymbolID
	highest  reference
	summary  strings.Builder
}

func newTables() *tables {
	return &tables{Draft: code.Draft{Groups: map[uint32]code.Attributes{}}, symbolOf: map[string]code.SymbolID{}, lines: 1}
}

func (t *tables) intern(name []byte, line int) code.SymbolID {
	if len(name) == 0 {
		return code.NoSymbol
	}
	id, ok := t.symbolOf[string(name)]
	if !ok {
		id = code.SymbolID(len(t.Symbols))
		t.Symbols = grow.Append(t.Symbols, code.Symbol{Name: string(name), At: line})
		t.symbolOf[t.Symbols[id].Name] = id
	}
	return id
}

// add copies what it needs of the next chunk.
func (t *tables) add(c *chunk) error {
	if c.problem == cutOff {
		return fault.AtLine(t.lines+c.line, cutOff, code.NextCutOff)
	} else if c.problem != "" {
		return fault.AtLine(t.lines+c.line, c.problem, code.NextRewrite)
	}
	t.LLVM = max(t.LLVM, c.llvm)
	encoded := meta.Node(c.encoded)
	ids := make([]code.SymbolID, len(c.globals))
	for i, g := range c.globals {
		line := t.lines + g.At
		if ids[i] = t.intern(g.name, line); ids[i] == code.NoSymbol {
			return fault.AtLine(line, "a global has an empty name", code.NextRewrite)
		}
		aliasee := t.intern(g.aliasee, line)
		s := &t.Symbols[ids[i]]
		if s.Kind != code.Undeclared {
			return fault.AtLine(line, fmt.Sprintf("%s is already defined on line %d", shown(s.Name), s.At),
				"If several modules were joined into this file, give them as separate files.")
		}
		g.Name, g.Aliasee, g.At, g.Attachments = s.Name, aliasee, line, g.attachments.Of(encoded)
		*s = g.Symbol
		t.Order = append(t.Order, ids[i])
	}
	calls := make([]code.Call, len(c.calls))
	for i, p := range c.calls {
		p.At += t.lines
		p.Caller, p.Callee, p.Attachments = ids[p.Caller], t.intern(p.callee, p.At), p.attachments.Of(encoded)
		calls[i] = p.Call
	}
	t.Calls = append(t.Calls, calls)
	maps.Copy(t.Groups, c.groups)
	for _, run := range c.runs {
		run.Encoded, run.At = encoded, t.lines+run.At
		t.Nodes.Runs = append(t.Nodes.Runs, run)
	}
	for _, s := range c.subprograms {
		t.Subprograms = append(t.Subprograms, s.Of(encoded))
	}
	if c.highest.idPlusOne > t.highest.idPlusOne {
		t.highest = reference{c.highest.idPlusOne, t.lines + c.highest.line}
	}
	if c.sourceFile != nil {
		t.SourceFile = string(c.sourceFile)
	}
	t.summary.Write(c.summary)
	t.lines += c.line
	t.FullLTO = t.FullLTO || c.fullLTO
	t.Size += int64(len(c.text))
	return nil
}

// finish checks that what was used is defined, which is how a text that was cut
// off between two lines gives itself away.
func (t *tables) finish() error {
	if r := t.Nodes.Sort(); r != nil {
		return fault.AtLine(r.At, fmt.Sprintf("the metadata !%d is defined twice", r.FirstID),
			"Give each node a number of its own, and each module a file of its own.")
	}
	if t.highest.idPlusOne > 0 {
		if _, ok := t.Nodes.Find(t.highest.idPlusOne - 1); !ok {
			return t.UndefinedNode(t.highest.line, t.highest.idPlusOne-1)
		}
	}
	var first *code.Symbol
	for i := range t.Symbols {
		s := &t.Symbols[i]
		if s.Kind == code.Undeclared && !code.IsIntrinsic(s.Name) && (first == nil || s.At < first.At) {
			first = s
		}
	}
	if first != nil {
		return fault.AtLine(first.At, shown(first.Name)+" is used but never declared", code.NextCutOff)
	}
	return nil
}

// shown is a name fit for a message.
func shown(name string) string { return fmt.Sprintf("%.200q", name) }
