package summarytext

import (
	"fmt"
	"strconv"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/summary"
)

// builder holds the module that is being read.
type builder struct {
	module *summary.Module
	// symbols and owners are by slot, such as "^3".
	symbols map[string]summary.SymbolID
	owners  map[string]string
	// defined has the slots whose entry has been read.
	defined map[string]bool
	// mentions says, by symbol, where its slot first appeared.
	mentions []mention
	frames   code.FrameTable
	// unclosed is set from llvm-dis's entry for a module, which has a hash, until its last entry.
	unclosed bool
}

// outside stands in place of a slot for a function that an index lacks.
const outside = "null"

type mention struct {
	slot string
	line int
}

func (p *parser) startModule() {
	p.builder = &builder{
		module:  &summary.Module{},
		symbols: map[string]summary.SymbolID{},
		owners:  map[string]string{},
		defined: map[string]bool{outside: true},
		frames:  code.NewFrameTable(0),
	}
}

func (p *parser) endModule() {
	for _, m := range p.mentions {
		if _, isModule := p.owners[m.slot]; p.err == nil && (isModule || !p.defined[m.slot]) {
			p.line = m.line
			p.fail(fmt.Sprintf("the summary has no symbol %.20s, so it is probably cut short", m.slot))
		}
	}
	if p.unclosed {
		p.fail(`the summary lacks its last line, "^N = blockcount: 0", so it is probably cut off`)
	}
	p.module.StackIDs = p.frames.IDs
	p.modules = append(p.modules, p.module)
}

func (p *parser) convert(e *entry) {
	if p.defined[e.slot] {
		p.endModule()
		p.startModule()
	}
	p.defined[e.slot] = true
	switch e.items[0].key {
	case "module":
		p.owners[e.slot] = e.items.field("path").word()
		p.unclosed = e.items.field("hash") != nil
	case "gv":
		p.global(e)
	case "blockcount":
		p.unclosed = false
	case "flags":
		const stripped = 1
		p.module.Stripped = p.number(e.items.word())&stripped != 0
	}
}

func (p *parser) global(e *entry) {
	id := p.symbol(e.slot)
	linkage := summary.Strong
	for t := range e.items.field("summaries").children() {
		d := p.definition(t)
		d.Symbol, linkage = id, d.Linkage
		p.module.Definitions = append(p.module.Definitions, d)
		p.module.Symbols[id].Code = d.Form != summary.Variable
	}
	symbol := &p.module.Symbols[id]
	symbol.Name = e.items.field("name").word()
	switch comment := strings.Fields(e.comment); {
	case symbol.Name == "":
		symbol.GUID = p.number(e.items.field("guid").word())
		p.module.Combined = p.module.Combined || e.items.field("summaries") != nil
	case len(comment) >= 3 && comment[0] == "guid":
		symbol.GUID = p.number(comment[2])
	default:
		symbol.GUID = summary.GUID(symbol.Name, linkage, p.sourceFile)
	}
}

func (p *parser) definition(t tree) summary.Definition {
	var d summary.Definition
	keyword := t.field("flags").field("linkage").word()
	if !d.SetLinkageByKeyword(keyword) {
		p.fail(fmt.Sprintf("%.40q is not a linkage", keyword))
	}
	d.Owner = p.owners[t.field("module").word()]
	d.Kept = t.field("flags").field("live").word() == "1"
	d.StaysHome = t.field("flags").field("notEligibleToImport").word() == "1"
	for ref := range t.field("refs").children() {
		if word := ref.word(); word != "readonly" && word != "writeonly" {
			d.Refs = append(d.Refs, p.symbol(word))
		}
	}
	switch t[0].key {
	case "function":
		p.function(t, &d)
	case "variable":
		d.Form, d.Constant = summary.Variable, t.field("varFlags").field("constant").word() == "1"
	case "alias":
		d.Form, d.Aliasee = summary.Alias, p.callee(t.field("aliasee"))
	default:
		p.fail(fmt.Sprintf("%.40q is not a kind of summary", t[0].key))
	}
	return d
}

var hotnesses = map[string]summary.Hotness{
	"cold": summary.Cold, "none": summary.Lukewarm, "hot": summary.Hot, "critical": summary.Critical,
}

func (p *parser) function(t tree, d *summary.Definition) {
	has := func(flag string) bool { return t.field("funcFlags").field(flag).word() == "1" }
	d.CallsIndirectly, d.NoInline, d.AlwaysInline = has("hasUnknownCall"), has("noInline"), has("alwaysInline")
	if size := t.field("insts").word(); size != "" {
		d.Instructions = uint32(p.number(size))
	}
	for call := range t.field("calls").children() {
		d.Edges = append(d.Edges, summary.Edge{
			Callee:  p.symbol(call.field("callee").word()),
			Tail:    call.field("tail").word() == "1",
			Hotness: hotnesses[call.field("hotness").word()],
		})
	}
	for allocation := range t.field("allocs").children() {
		site := summary.Site{Callee: summary.NoSymbol}
		for hint := range allocation.field("versions").children() {
			p.module.Decided = p.module.Decided || hint.word() != "none"
		}
		for context := range allocation.field("memProf").children() {
			site.Contexts = append(site.Contexts, summary.Context{Kind: p.kind(context), Callers: p.stack(context)})
		}
		d.Allocations = append(d.Allocations, site)
	}
	for call := range t.field("callsites").children() {
		d.Callsites = append(d.Callsites, summary.Site{Callee: p.callee(call.field("callee")), Stack: p.stack(call)})
	}
}

func (p *parser) kind(context tree) ccg.Kind {
	word := context.field("type").word()
	kind := code.KindNamed(word)
	if kind == ccg.None {
		p.fail(fmt.Sprintf("%.40q is not an allocation type", word))
	}
	return kind
}

func (p *parser) stack(owner tree) []ccg.Frame {
	ids := owner.field("stackIds")
	if ids == nil || ids.word() != "" {
		p.fail("a call or context has no list of stackIds")
	}
	var frames []ccg.Frame
	for t := range ids.children() {
		frames = append(frames, p.frames.Intern(p.number(t.word())))
	}
	return frames
}

func (p *parser) callee(t tree) summary.SymbolID {
	id := p.symbol(t.word())
	p.module.Symbols[id].Code = true
	return id
}

// symbol numbers a slot at its first mention, which may precede its entry.
func (p *parser) symbol(slot string) summary.SymbolID {
	id, ok := p.symbols[slot]
	if !ok {
		if !strings.HasPrefix(slot, "^") && slot != outside {
			p.fail(fmt.Sprintf("%.40q is not a reference to a symbol", slot))
		}
		slot = strings.Clone(slot)
		id = summary.SymbolID(len(p.module.Symbols))
		p.symbols[slot] = id
		p.mentions = append(p.mentions, mention{slot, p.line})
		p.module.Symbols = append(p.module.Symbols, summary.Symbol{GUID: summary.UnknownGUID})
	}
	return id
}

func (p *parser) number(word string) uint64 {
	n, err := strconv.ParseUint(word, 10, 64)
	if err != nil {
		p.fail(fmt.Sprintf("%.40q is not an unsigned 64-bit number", word))
	}
	return n
}
