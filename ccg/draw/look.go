package draw

import (
	"math"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
)

// The lines of a label. Each has a fixed slot, so that a timeline can change one in place.
const (
	scopeLine = iota
	nameStartLine
	nameLine
	copyLine
	inlinedLine
	loadLine
	amountLine
	noteLine
	blockedLine
	lineCount
)

const (
	thinnestArrow, widestArrow = 1, 4.5
	// Graphviz draws a loop so small that a wide line would fill it.
	widestLoop = 1.5
)

// look is how a box, a placeholder or an arrow appears.
type look struct {
	kind ccg.Kind
	// traits are its CSS classes beyond the kind. They also choose its style in DOT.
	traits []string
	lines  [lineCount]string
	// width is that of an arrow's line.
	width float64
	// name says what it is, and facts what passes through it.
	name, facts string
}

func (l *look) title() string {
	if l.facts == "" {
		return l.name
	}
	return l.name + ": " + l.facts
}

func (l *look) is(trait string) bool { return slices.Contains(l.traits, trait) }

func (l *look) isArrow() bool { return l.width > 0 }

func (l *look) addIf(condition bool, trait string) {
	if condition {
		l.traits = append(l.traits, trait)
	}
}

func (l *look) class() string {
	return strings.Join(append([]string{l.kind.String()}, l.traits...), " ")
}

var blockNotes = [...]string{
	ccg.Unmatched:          "no call",
	ccg.Indirect:           "indirect call",
	ccg.CalleeMismatch:     "callee mismatch",
	ccg.AmbiguousTailCalls: "ambiguous tail calls",
	ccg.Recursive:          "recursive",
}

var hintNotes = [...]string{
	ccg.NoHint:        "allocation, no hint",
	ccg.NotColdHint:   "hint: not cold",
	ccg.ColdHint:      "hint: cold",
	ccg.AmbiguousHint: "hint: ambiguous (222)",
	ccg.Varies:        "either hint",
	ccg.HotHint:       "hint: hot",
	ccg.UnknownHint:   "hint: unknown",
}

func (s *Selection) boxLook(g *flow, id ccg.NodeID, here *part) *look {
	node := g.node(id)
	site := s.subject.Facts.Site(id)
	if here.blocked.Contexts > 0 {
		site = s.subject.Facts.ObstacleSite(id, here.worst.obstacle)
	}
	l := siteLook(site, here.load)
	switch {
	case len(here.copies) > 1:
		l.traits, l.lines[copyLine] = append(l.traits, "stack"), wording.Number(len(here.copies))+" copies"
	case node.Copy == replay.SeveralCopies && g.hint(id) == ccg.UnknownHint:
	case node.Copy != 0 && g.stage == ccg.Assigned:
		l.lines[copyLine] = wording.Copy(node.Copy)
	case node.Original != id:
		l.lines[copyLine] = "clone"
	}
	l.addIf(node.Original != id, "clone")
	l.addIf(node.Call != ccg.NoCall && len(g.nodes.Program.Calls[node.Call].Frames()) > 1, "inlined")
	switch {
	case node.Role == ccg.AllocationRole && g.stage == ccg.Assigned:
		l.allocates(g.hint(id))
	case node.Role == ccg.AllocationRole:
		l.traits, l.lines[noteLine] = append(l.traits, "allocation"), "allocation"
	case node.Role == ccg.TailCallRole:
		l.traits, l.lines[noteLine] = append(l.traits, "tail"), "restored tail call"
	case node.Block != ccg.Unblocked && g.stage > ccg.Built:
		l.traits, l.lines[noteLine] = append(l.traits, "nocall"), blockNotes[node.Block]
	}
	if here.blocked.Contexts > 0 && g.stage >= ccg.Resolved {
		l.traits, l.lines[blockedLine] = append(l.traits, "obstacle"), here.cost()
		if !l.is("allocation") {
			l.lines[noteLine] = here.blockedBy()
		}
	}
	if wrong := here.load.notCold(); wrong.Contexts > 0 && l.is("hinted") {
		l.traits, l.lines[blockedLine] = append(l.traits, "wrong"), wrong.amount()+" "+wording.WronglyHinted
	}
	l.facts = l.summary()
	if l.lines[copyLine] != "" {
		l.name += " (" + l.lines[copyLine] + ")"
	}
	return l
}

// blockedBy names no one obstacle beside a cost that is the sum of several.
func (here *part) blockedBy() string {
	if here.hasSeveral {
		return "several obstacles"
	}
	return strings.ToLower(here.worst.obstacle.Reason.Title())
}

func siteLook(site Site, load Load) *look {
	l := &look{kind: load.Kind(), name: siteName(site)}
	l.lines[scopeLine], l.lines[nameStartLine], l.lines[nameLine] = breakName(site.Name)
	l.lines[nameLine] += wording.LineSuffix(site.Line, site.Relative)
	bare := func(name string) string { return name[strings.LastIndex(name, ":")+1:] }
	if site.Inlined != "" {
		l.lines[inlinedLine] = wording.Printable("inlines "+bare(site.Inlined), longestLine)
	} else if site.Within != "" {
		l.lines[inlinedLine] = wording.Printable("within "+bare(site.Within), longestLine)
	}
	l.lines[loadLine] = load.String()
	l.addIf(site.Library, "library")
	return l
}

func (l *look) allocates(hint ccg.Hint) {
	l.traits, l.lines[noteLine] = append(l.traits, "allocation"), hintNotes[hint]
	l.addIf(hint == ccg.ColdHint, "hinted")
}

func (l *look) summary() string {
	return strings.Join(slices.DeleteFunc(slices.Clone(l.lines[inlinedLine:]), func(line string) bool { return line == "" }), "; ")
}

func siteName(site Site) string { return site.Name + wording.LineSuffix(site.Line, site.Relative) }

func moreLook(g *flow, at place, here *part) *look {
	l := &look{kind: here.load.Kind(), traits: []string{"more"}}
	noun := "caller"
	if at.callee == elsewhere {
		noun = "callee"
	}
	l.lines[nameLine] = "+" + wording.Count(len(here.hidden), noun)
	l.lines[loadLine] = here.load.String()
	if here.blocked.Contexts > 0 && g.stage >= ccg.Resolved {
		l.lines[blockedLine] = here.cost()
	}
	l.name, l.facts = wording.Count(len(here.hidden), "hidden "+noun), l.summary()
	// Placeholders are many, so they are kept narrow.
	l.lines[loadLine], l.lines[amountLine], _ = strings.Cut(l.lines[loadLine], ", ")
	return l
}

func (s *Selection) arrowLook(g *flow, at place, here *part) *look {
	share := float64(here.load.weight()) / float64(s.heaviest)
	l := &look{kind: here.load.Kind(), width: math.Round(10*(thinnestArrow+(widestArrow-thinnestArrow)*math.Sqrt(min(1, share)))) / 10}
	l.name, l.facts = "Hidden calls", here.load.String()
	if at.caller == at.callee {
		l.width = min(l.width, widestLoop)
	}
	if at.isMore() {
		return l
	}
	l.name = siteName(s.subject.Facts.Site(at.caller)) + " → " + siteName(s.subject.Facts.Site(at.callee))
	if here.direct > 0 && (g.graph == nil || int(max(at.caller, at.callee)) <= g.graph.NodeCount()) {
		l.addIf(g.graph != nil && g.graph.Edge(g.graph.EdgeBetween(at.caller, at.callee)).Back, "back")
		l.addIf(g.node(at.caller).Role == ccg.TailCallRole, "tail")
	}
	switch hidden := len(here.hidden); {
	case hidden > 0:
		l.traits, l.lines[amountLine] = append(l.traits, "folded"), "via "+wording.Number(hidden)
		l.facts += "; through " + wording.Count(hidden, "hidden call")
		if here.blocked.Contexts > 0 && g.stage >= ccg.Resolved {
			l.lines[noteLine], l.lines[blockedLine] = here.heaviestCost()
			l.facts += "; " + here.cost()
		}
	case l.is("back"):
		l.lines[amountLine] = "back edge"
		l.facts += "; back edge"
	}
	return l
}
