package planner

import (
	"iter"

	"ccgview/ccg"
	"ccgview/ccg/internal/grow"
	"ccgview/ccg/replay"
)

// A path leads from some function down to an allocation, through calls that a
// plan can redirect. It stands for the contexts whose stacks start that way.
// Paths form a tree above each allocation, except where calls share their frames.
type path struct {
	function ccg.FuncID
	// inner is the first of its links, and noLink for the allocation itself.
	inner int32
	// kinds are those of all its contexts.
	kinds ccg.Kind
	// Of the contexts that end here, some enter the original. The others were read
	// no further, and so may enter any copy.
	inOriginal, inAnyCopy ccg.Kind
	// guards says that it leads on to a path on which the original is cold, though some contexts are not.
	guards bool
}

type pathID int32

// link says that a call takes the outer path on to the inner one.
type link struct {
	call         ccg.CallID
	outer, inner pathID
	// next is the outer path's next link.
	next int32
}

// callInto is a call with the inner path that it leads to.
type callInto struct {
	call  ccg.CallID
	inner pathID
}

const noLink = -1

// paths is all that a plan must tell apart.
type paths struct {
	all           []path
	links         []link
	cold, notCold tallies
	// coldForLLVM has those on which the original is known to be cold under LLVM's plan.
	coldForLLVM map[pathID]bool
	// allocations are those that a plan can hint, with the path of each.
	allocations []allocation
}

type allocation struct {
	call ccg.CallID
	// path is noPath if all copies get the hint.
	path pathID
	hint ccg.Kind
	// The links of its paths lie together.
	firstLink, endLink int
}

const noPath pathID = -1

// tallies counts contexts by the path at which they end.
type tallies map[pathID]replay.Tally

func (t tallies) add(id pathID, more replay.Tally) {
	tally := t[id]
	tally.Add(more)
	t[id] = tally
}

func (p *paths) add(f ccg.FuncID) pathID {
	p.all = grow.Append(p.all, path{function: f, inner: noLink})
	return pathID(len(p.all) - 1)
}

func (p *paths) connect(outer pathID, call ccg.CallID, inner pathID) {
	p.links = grow.Append(p.links, link{call, outer, inner, p.all[outer].inner})
	p.all[outer].inner = int32(len(p.links) - 1)
}

func (p *paths) linksFrom(outer pathID) iter.Seq[*link] {
	return func(yield func(*link) bool) {
		for at := p.all[outer].inner; at != noLink && yield(&p.links[at]); {
			at = p.links[at].next
		}
	}
}

// mark notes that contexts of some kinds take a path, and so all the inner ones.
func (p *paths) mark(from pathID, kinds ccg.Kind) {
	for todo := append(make([]pathID, 0, 8), from); len(todo) > 0; {
		at := todo[len(todo)-1]
		todo = todo[:len(todo)-1]
		if p.all[at].kinds&kinds != kinds {
			p.all[at].kinds |= kinds
			for l := range p.linksFrom(at) {
				todo = append(todo, l.inner)
			}
		}
	}
}
