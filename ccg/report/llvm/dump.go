package llvm

import (
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"

	"ccgview/ccg"
)

// dumpTitles has the stages that LLVM dumps.
var dumpTitles = map[ccg.Stage]string{
	ccg.Built:    "CCG before updating call stack chains",
	ccg.Resolved: "CCG before cloning",
	ccg.Cloned:   "CCG after cloning",
	ccg.Merged:   "CCG after merging",
	ccg.Assigned: "CCG after assigning function clones",
}

// address stands where LLVM prints a node's place in memory.
func address(n ccg.NodeID) string { return fmt.Sprintf("0x%012x", int(n)) }

// dumper prints the graph of one stage.
type dumper struct {
	writer
	graph *ccg.Graph
}

func (w writer) dump(g *ccg.Graph) {
	title, ok := dumpTitles[g.Stage]
	if !ok || (g.Stage == ccg.Merged && !g.Options.MergeClones) {
		return
	}
	w.printf("%s:\nCallsite Context Graph:\n", title)
	for n := range llvmNodes(g) {
		dumper{w, g}.node(n)
	}
}

// node prints what LLVM's ContextNode::print does.
func (d dumper) node(n ccg.NodeID) {
	g, node := d.graph, d.graph.Node(n)
	d.printf("Node %s\n", address(n))
	calls := g.Calls(n)
	switch {
	case node.Block == ccg.Unblocked && !g.IsLost(n):
		d.call(calls[0], node.Copy)
		if len(calls) > 1 {
			d.printf("\tMatchingCalls:\n")
		}
		for _, call := range calls[1:] {
			d.call(call, g.TwinCopy(n))
		}
	case node.Block == ccg.Recursive:
		d.printf("\tnull Call (recursive)\n")
	default:
		d.printf("\tnull Call\n")
	}
	d.printf("\tNodeId: %d\n\tAllocTypes: %s\n\tContextIds:%s\n", n, llvmKindNames[g.Node(n).Believed], d.labels(g.IDs(n)))
	d.printf("\tCalleeEdges:\n")
	for e := range g.Callees(n) {
		d.edge(g.Edge(e), "Callee", g.Edge(e).Callee)
	}
	d.printf("\tCallerEdges:\n")
	for e := range g.Callers(n) {
		d.edge(g.Edge(e), "Caller", g.Edge(e).Caller)
	}
	reference := func(n ccg.NodeID) string { return fmt.Sprintf("%s NodeId: %d", address(n), n) }
	family := slices.Collect(g.Family(n))
	if node.Original != n {
		d.printf("\tClone of %s\n", reference(node.Original))
	} else if len(family) > 1 {
		d.printf("\tClones: %s\n", commaList(family[1:], reference))
	}
	d.printf("\n")
}

// edge prints what LLVM's ContextEdge::print does.
func (d dumper) edge(e *ccg.Edge, side string, other ccg.NodeID) {
	back := ""
	if e.Back {
		back = " (BE)"
	}
	d.printf("\t\tEdge from Callee %s to Caller: %s%s AllocTypes: %s ContextIds:%s (%s NodeId: %d)\n",
		address(e.Callee), address(e.Caller), back, llvmKindNames[e.Believed], d.labels(e.IDs()), side, other)
}

func (d dumper) labels(ids ccg.IDSet) []byte {
	var text []byte
	for _, id := range inLabelOrder(d.graph, ids) {
		text = strconv.AppendUint(append(text, ' '), uint64(d.graph.Label(id)), 10)
	}
	return text
}

func commaList[T any](items []T, text func(T) string) string {
	var texts []string
	for _, item := range items {
		texts = append(texts, text(item))
	}
	return strings.Join(texts, ", ")
}

func (d dumper) call(id ccg.CallID, copyNumber int32) {
	var text string
	switch {
	case d.program.Origin != ccg.FromSummaries:
		text = d.instruction(id, copyNumber)
	case d.allocation(id) != nil:
		text = d.allocationRecord(d.allocation(id))
	default:
		text = d.callsiteRecord(id)
	}
	d.printf("\t%s\t(clone %d)\n", text, copyNumber)
}

// decision is empty until functions have been assigned.
func (d dumper) decision(id ccg.CallID, copyNumber int32) ccg.Decision {
	if d.graph.Stage < ccg.Assigned {
		return ccg.Decision{}
	}
	return d.plan.Decision(id, copyNumber)
}

// memProfAttachments are gone from the IR by the time that LLVM prints a call.
var memProfAttachments = regexp.MustCompile(`, !(?:memprof|callsite) !\d+`)

// instruction is the call as written, but for the callee that it was assigned.
func (d dumper) instruction(id ccg.CallID, copyNumber int32) string {
	call := &d.program.Calls[id]
	target := d.decision(id, copyNumber).Target
	if int(id) >= len(d.callText) {
		if call.Callee == ccg.NoFunc {
			return "  " + opcode(call) + " in " + d.copyName(call.Func, copyNumber)
		}
		return "  " + opcode(call) + " @" + d.copyName(call.Callee, target) + " in " + d.copyName(call.Func, copyNumber)
	}
	text := memProfAttachments.ReplaceAllString(d.callText[id], "")
	if target != 0 {
		callee := &d.program.Functions[call.Callee]
		written, assigned := calleeName(callee, call.Alias), ccg.CopyName(callee.Name, target)
		text = strings.NewReplacer("@"+written+"(", "@"+assigned+"(", `@"`+written+`"(`, `@"`+assigned+`"(`).Replace(text)
	}
	lines := strings.Split(text, "\n") // an invoke has two
	for i, line := range lines {
		lines[i] = harmless(strings.TrimSuffix(line, "\r"))
	}
	return "  " + strings.Join(lines, "\n")
}

func calleeName(f *ccg.Function, alias uint16) string {
	if alias > 0 {
		return f.Aliases[alias-1]
	}
	return f.Name
}

func (d dumper) allocation(id ccg.CallID) *ccg.Allocation {
	// A link lists allocations in the order of their calls.
	i, found := slices.BinarySearchFunc(d.graph.Allocations, id, func(a ccg.Allocation, id ccg.CallID) int { return int(a.Call - id) })
	if !found {
		return nil
	}
	return &d.graph.Allocations[i]
}

// perCopy lists a number for each copy of a call that exists at this stage.
func (d dumper) perCopy(id ccg.CallID, number func(ccg.Decision) int) string {
	texts := []string{strconv.Itoa(number(d.decision(id, 0)))}
	if d.graph.Stage == ccg.Assigned {
		for copyNumber := int32(1); copyNumber < d.plan.Copies(d.program.Calls[id].Func); copyNumber++ {
			texts = append(texts, strconv.Itoa(number(d.decision(id, copyNumber))))
		}
	}
	return strings.Join(texts, ", ")
}

// stackIndexes prints frames as a summary does: by their place in the table of stack ids.
func stackIndexes(stack []ccg.Frame) string {
	return commaList(stack, func(f ccg.Frame) string { return strconv.Itoa(int(f)) })
}

func (d dumper) callsiteRecord(id ccg.CallID) string {
	call := &d.program.Calls[id]
	callee := &ccg.Function{}
	if call.Callee != ccg.NoFunc {
		callee = &d.program.Functions[call.Callee]
	}
	guid, name := callee.GUID, calleeName(callee, call.Alias)
	if call.Alias > 0 {
		guid = callee.AliasGUIDs[call.Alias-1]
	}
	if name != "" {
		name = " (" + harmless(name) + ")"
	}
	clones := d.perCopy(id, func(d ccg.Decision) int { return int(d.Target) })
	return fmt.Sprintf("Callee: %d%s Clones: %s StackIds: %s", guid, name, clones, stackIndexes(call.Stack))
}

func (d dumper) allocationRecord(a *ccg.Allocation) string {
	versions := d.perCopy(a.Call, func(d ccg.Decision) int { return int(d.Hint) })
	if g := d.graph; g.Stage < ccg.Assigned {
		// The original starts as not cold, unless all of its contexts are cold.
		versions = "1"
		if g.KindOf(g.IDsOf(a.First, a.End)) == ccg.Cold {
			versions = "2"
		}
	}
	var text, sizes strings.Builder
	sized := false
	fmt.Fprintf(&text, "Versions: %s MIB:\n", versions)
	for _, context := range d.program.Contexts[a.First:a.End] {
		fmt.Fprintf(&text, "\t\tAllocType %d StackIds: %s\n", context.Kind, stackIndexes(context.Callers))
		fmt.Fprintf(&sizes, "\t\t%s\n", commaList(context.Sizes, func(s ccg.Size) string {
			return fmt.Sprintf("{ %d, %d }", s.Hash, s.Bytes)
		}))
		sized = sized || len(context.Sizes) > 0
	}
	if sized {
		text.WriteString("\tContextSizeInfo per MIB:\n" + sizes.String())
	}
	return text.String()
}
