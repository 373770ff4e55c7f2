package draw

import (
	"fmt"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
)

// contexts says how many contexts of which kind these are, and their bytes if known.
func (l Load) contexts() string {
	nouns := [...]string{ccg.NotCold: "not-cold context", ccg.Cold: "cold context", ccg.Mixed: "context"}
	text := wording.Count(l.Contexts, nouns[l.Kind()])
	switch {
	case l.Kind() == ccg.Mixed:
		text += fmt.Sprintf(" (%s cold)", wording.Number(l.ColdContexts))
	case l.Bytes > 0:
		text += " (" + wording.Bytes(l.Bytes) + ")"
	}
	return text
}

func (r *recorder) movesSentence() string {
	first := r.moveSentence(r.pending[0])
	if len(r.pending) == 1 {
		return first
	}
	moves := wording.Count(len(r.pending), "move")
	return fmt.Sprintf("%s at hidden or stacked calls; expand them to see each. The first: %s", moves, first)
}

func (r *recorder) moveSentence(m move) string {
	g := r.picture.flow.graph
	caller, callee := siteName(r.subject.Facts.Site(m.Caller)), siteName(r.subject.Facts.Site(m.From))
	if g.Node(m.Caller).Original != m.Caller {
		caller = "a clone of " + caller
	}
	if g.Node(m.From).Role == ccg.AllocationRole {
		callee = "the allocation"
	}
	target := "an existing clone of " + callee
	switch {
	case m.NewClone:
		target = "a new clone of " + callee
	case g.Node(m.To).Original == m.To:
		target = "the original of " + callee
	}
	opening := [...]string{
		ccg.Cloned:   "Cloning moves",
		ccg.Merged:   "A call can reach only one copy of its callee, so merging moves",
		ccg.Assigned: "A caller can go to only one copy of a function, so assigning moves",
	}[m.Stage]
	edge := "the edge"
	if m.Partial {
		edge = "part of the edge"
	}
	sentence := fmt.Sprintf("%s %s from %s, with %s, to %s.", opening, edge, caller, m.load.contexts(), target)
	switch {
	case m.Partial && m.othersStay:
		sentence += " Its other contexts stay."
	case m.Partial:
		sentence += " The contexts of other allocations stay."
	}
	switch {
	case m.Reused && m.foreign:
		sentence += " The move reuses an edge that was made for another allocation."
	case m.Reused:
		sentence += " The move reuses an edge that an earlier move made."
	}
	return sentence
}

// nodeCounts counts the nodes of a flow by what a stage may have done to them.
type nodeCounts struct{ nodes, matched, tailCalls, unmatched, blocked, clones int }

func (f *flow) countNodes() nodeCounts {
	var c nodeCounts
	count := func(n *int, condition bool) {
		if condition {
			*n++
		}
	}
	for id := range f.passed() {
		node := f.graph.Node(id)
		c.nodes++
		count(&c.clones, node.Original != id)
		count(&c.matched, node.Role == ccg.MatchedRole)
		count(&c.tailCalls, node.Role == ccg.TailCallRole)
		count(&c.unmatched, node.Block == ccg.Unmatched)
		count(&c.blocked, node.Block > ccg.Unmatched)
	}
	return c
}

func (r *recorder) stageSentence(f *flow) string {
	c := f.countNodes()
	switch f.graph.Stage {
	case ccg.Built:
		return fmt.Sprintf("The allocation and each stack frame above it get a node: %s for %s.",
			wording.Count(c.nodes, "node"), f.loadWhere(func(*route) bool { return true }).contexts())
	case ccg.Matched:
		return "Frames are matched to calls." + findings("Each has exactly one.",
			finding{c.matched, "Inlined or repeated calls that get a node of their own"},
			finding{c.unmatched, "Frames left without a call"})
	case ccg.Resolved:
		return "Each call is checked against the callee that the contexts name." + findings("All agree.",
			finding{c.tailCalls, "Tail calls restored"}, finding{c.blocked, "Calls that cannot be redirected"})
	case ccg.Cloned:
		if r.moves == 0 {
			return "Cloning finds no caller that it could move for this allocation."
		}
		clones := wording.Count(c.clones, "clone")
		return fmt.Sprintf("Cloning is done, with %s on this allocation's contexts, "+
			"and edges without contexts are removed.", clones)
	case ccg.Merged:
		if r.moves == 0 {
			return "No call on these contexts reaches two copies of its callee, so nothing is merged."
		}
		return "Merging is done: each call now reaches one copy of its callee."
	}
	hinted := f.loadWhere(func(r *route) bool { return r.outcome == replay.Hinted })
	outcome := "No cold context is sure to reach a cold hint."
	if hinted.Contexts > 0 {
		outcome = "Sure to reach a cold hint: " + hinted.contexts() + "."
	}
	return "Clones are placed in copies of their functions, and the allocation gets its hints. " + outcome
}

type finding struct {
	count int
	what  string
}

func findings(none string, all ...finding) string {
	var text strings.Builder
	for _, f := range all {
		if f.count > 0 {
			fmt.Fprintf(&text, " %s: %s.", f.what, wording.Number(f.count))
		}
	}
	if text.Len() == 0 {
		return " " + none
	}
	return text.String()
}
