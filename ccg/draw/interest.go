package draw

import (
	"cmp"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// What a node's cold bytes count for, by the part that it plays in a split.
const (
	obstacleInterest   = 6
	allocationInterest = 4
	// A separating call is the first caller through which only cold contexts pass.
	separationInterest = 2
	// At a fork, only the cold bytes that do not go to the coldest caller count.
	forkInterest = 1
	// An entry is where the user's code calls into a library.
	entryInterest = 1
	// A sibling is a not-cold caller that a separating call is set apart from.
	siblingInterest = 0.5
	// The heaviest of those counts for this share of all cold bytes.
	contrastInterest = 0.2
	plainInterest    = 0.1
	libraryDiscount  = 0.25
	// A call that only has duplicates of other calls' contexts tells nothing new.
	duplicateDiscount = 0.001
	// longestOpenChain is the most calls in a straight line that are not folded.
	longestOpenChain = 2
)

// call is a node of the graph before cloning, with what makes it worth a box.
type call struct {
	node ccg.NodeID
	*part
	library bool
	// primary says that some context passes it that is no duplicate.
	primary bool
	// callers and callees count its edges; callee is at the end of the coldest.
	callers, callees int
	callee           *call
	calleeWeight     uint64
	// coldestCaller is the cold weight of that caller's edge, and separated that of all callers that are purely cold.
	coldestCaller, separated uint64
	// hinted is the cold weight that ends here and gets its hint.
	hinted uint64
	// allocation is that of its heaviest context.
	allocation       ccg.NodeID
	allocationWeight uint64

	score float64
	// folded calls get a box only when the user asks.
	folded bool
}

func (c *call) isAllocation() bool { return c.node == c.allocation }
func (c *call) isStraight() bool {
	return c.callers == 1 && c.callees == 1 && c.blocked.Contexts == 0 && !c.separates(ccg.Cold) && !c.separates(ccg.NotCold)
}

// separates reports whether the call takes contexts of one kind out of a mixed callee.
func (c *call) separates(kind ccg.Kind) bool {
	return c.load.Kind() == kind && c.callee != nil && c.callee.load.Kind() == ccg.Mixed
}

// ranking is the calls of a flow, the most interesting first.
type ranking struct {
	calls  []*call
	byNode map[ccg.NodeID]*call
}

func (s *Subject) rank(f *flow) ranking {
	r := s.survey(f)
	for _, c := range r.calls {
		c.score = c.interest()
		if !c.primary && c.blocked.Contexts == 0 {
			c.score *= duplicateDiscount
		}
		if c.library && !c.isAllocation() && c.blocked.Contexts == 0 && !c.separates(ccg.Cold) {
			c.score *= libraryDiscount
			c.folded = c.callers == 1
		}
	}
	r.foldChains()
	r.sort()
	if s.Only != nil {
		r.favourContext(f, s.Only)
	} else {
		r.favourLeads()
	}
	if len(s.Through) > 0 {
		r.favourNodes(s.Through)
	}
	r.sort()
	return r
}

// survey gathers the facts about each call from a picture that hides nothing.
func (s *Subject) survey(f *flow) ranking {
	whole := newPicture(f, cut{})
	places := sortedPlaces(whole.parts)
	r := ranking{byNode: map[ccg.NodeID]*call{}}
	for _, at := range places {
		if at.isBox() {
			c := &call{node: at.callee, part: whole.parts[at], library: s.Facts.IsLibrary(at.callee)}
			r.calls, r.byNode[c.node] = append(r.calls, c), c
		}
	}
	for _, at := range places {
		if at.isBox() {
			continue
		}
		callee, caller, load := r.byNode[at.callee], r.byNode[at.caller], whole.parts[at].load
		callee.callers++
		caller.callees++
		callee.coldestCaller = max(callee.coldestCaller, load.coldWeight())
		if caller.load.Kind() == ccg.Cold {
			callee.separated += load.coldWeight()
		}
		if caller.callee == nil || load.coldWeight() > caller.calleeWeight {
			caller.callee, caller.calleeWeight = callee, load.coldWeight()
		}
	}
	for i := range f.routes {
		r.surveyRoute(&f.routes[i])
	}
	return r
}

func (r *ranking) surveyRoute(path *route) {
	for _, node := range path.nodes {
		c := r.byNode[node]
		if c == nil {
			continue
		}
		c.primary = c.primary || !path.duplicate
		if weight := path.load.coldWeight() + 1; weight > c.allocationWeight {
			c.allocation, c.allocationWeight = path.nodes[0], weight
		}
		if path.outcome == replay.Hinted && c.separates(ccg.Cold) {
			c.hinted += path.load.coldWeight()
		}
	}
}

func (c *call) interest() float64 {
	cold := float64(c.load.coldWeight())
	score := max(plainInterest*cold, obstacleInterest*float64(c.blocked.weight()))
	switch {
	case c.callee == nil:
		return max(score, allocationInterest*cold)
	case c.separates(ccg.Cold):
		return max(score, separationInterest*cold)
	case c.separates(ccg.NotCold):
		fork := c.callee.load
		share := min(1, float64(c.load.weight())/float64(fork.weight()-fork.coldWeight()))
		return max(score, siblingInterest*share*float64(c.callee.separated))
	case c.callee.library && !c.library:
		score = max(score, entryInterest*cold)
	}
	if c.callers > 1 && c.load.Kind() == ccg.Mixed {
		score = max(score, forkInterest*(cold-float64(c.coldestCaller)))
	}
	return score
}

// foldChains folds each straight line of calls that is too long to be worth its height.
func (r *ranking) foldChains() {
	straight := func(c *call) bool { return c != nil && c.isStraight() && !c.folded && (c.library || !c.callee.library) }
	var long []*call
	for _, c := range r.calls {
		var chain []*call
		for below := c; straight(below) && len(chain) <= longestOpenChain; below = below.callee {
			chain = append(chain, below)
		}
		if len(chain) > longestOpenChain {
			long = append(long, chain...)
		}
	}
	for _, c := range long {
		c.folded = true
	}
}

func (r *ranking) sort() {
	slices.SortFunc(r.calls, func(a, b *call) int {
		return cmp.Or(cmp.Compare(b.score, a.score), cmp.Compare(b.load.weight(), a.load.weight()), cmp.Compare(a.node, b.node))
	})
}

// favour puts calls before all others, in the order given.
func (r *ranking) favour(calls ...*call) {
	top := 1.0
	for _, c := range r.calls {
		top = max(top, c.score)
	}
	for i, c := range calls {
		if c != nil {
			c.score, c.folded = top*(2+1/float64(i+1)), false
		}
	}
}

// favourLeads puts first the worst obstacle and the best split, however light
// one is beside the other. It lifts a caller that is not cold, for contrast.
func (r *ranking) favourLeads() {
	heaviest := func(weight func(*call) uint64) (best *call) {
		for _, c := range r.calls {
			if weight(c) > 0 && (best == nil || weight(c) > weight(best)) {
				best = c
			}
		}
		return best
	}
	coldest := heaviest(func(c *call) uint64 { return c.load.coldWeight() })
	contrast := heaviest(func(c *call) uint64 {
		if !c.separates(ccg.NotCold) || coldest == nil || c.allocation != coldest.allocation {
			return 0
		}
		return c.load.weight()
	})
	if contrast != nil {
		contrast.score, contrast.folded = max(contrast.score, contrastInterest*float64(coldest.load.coldWeight())), false
	}
	r.favour(
		heaviest(func(c *call) uint64 { return c.blocked.weight() }),
		heaviest(func(c *call) uint64 { return c.hinted }))
}

// favourContext folds every call that the context does not pass.
func (r *ranking) favourContext(f *flow, only *Contexts) {
	onRoute := map[ccg.NodeID]bool{}
	var first []*call
	for _, path := range f.routes {
		if only.has(&path) {
			for _, node := range path.nodes {
				onRoute[node] = true
			}
			last := r.byNode[path.nodes[len(path.nodes)-1]]
			first = append(first, r.byNode[path.blocker], last, last.callee)
		}
	}
	r.favour(first...)
	for _, c := range r.calls {
		c.folded = c.folded || !onRoute[c.node]
	}
}

// favourNodes puts the heaviest of a function's nodes first, and lifts their callers.
func (r *ranking) favourNodes(nodes []ccg.NodeID) {
	const leadingNodes = 6
	own := nodeSet{}.with(nodes...)
	var first []*call
	for _, c := range r.calls {
		if own.has(c.node) || c.callee != nil && own.has(c.callee.node) {
			c.score, c.folded = max(c.score, obstacleInterest*float64(c.load.coldWeight())), false
		}
	}
	r.sort()
	for _, c := range r.calls {
		if own.has(c.node) && len(first) < leadingNodes {
			first = append(first, c)
		}
	}
	r.favour(first...)
}
