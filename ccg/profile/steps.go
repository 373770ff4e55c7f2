package profile

import "math"

// stepKind is equal for two frames if a step to one says all that a step to the
// other would, from the same site. Millions of frames repeat some thousand
// steps, and comparing with the latest kind sees most repeats without a search.
type stepKind int32

const noStep stepKind = math.MaxInt32

// isCall reports that the frame is never inlined. Only its function matters to
// the site that calls it, and a step to it leads to the same site from anywhere.
func (k stepKind) isCall() bool { return k < 0 }

// stepKinds returns the kind of each frame.
func stepKinds(frames []Frame) []stepKind {
	inlined := map[Frame]bool{}
	for _, f := range frames {
		if f.Inline {
			inlined[f] = true
		}
	}
	kinds, calls := make([]stepKind, len(frames)), map[uint64]stepKind{}
	for i, f := range frames {
		kinds[i] = stepKind(i)
		f.Inline = true
		if !inlined[f] {
			if calls[f.Function] == 0 {
				calls[f.Function] = ^kinds[i]
			}
			kinds[i] = calls[f.Function]
		}
	}
	return kinds
}

// followNodes takes the steps of all contexts, in the order of their nodes.
// Against following each context on its own, that saves 8% of a summary of cppcheck.
func (s *siteList) followNodes() {
	p := s.model.profile
	f := follower{siteList: s, used: p.usedNodes(), to: make([]shortcut, len(p.Frames)), from: []shortcut{{kind: noStep}}}
	for i, kind := range stepKinds(p.Frames) {
		f.to[i].kind = kind
	}
	for from, to := range batches(len(p.Nodes)) {
		f.followRange(from, to)
	}
}

// follower remembers steps. Like siteList.ofNode, it numbers the sites from 1.
type follower struct {
	*siteList
	used []bool
	// from has the latest step from each site, and to the step to each frame. The
	// target is in the second if the step is a call, and else in the first.
	from, to []shortcut
}

type shortcut struct {
	kind   stepKind
	target int32
}

func (f *follower) followRange(first, end int) {
	nodes, ofNode := f.model.profile.Nodes, f.ofNode
	for i := first; i < end; i++ {
		if !f.used[i] {
			continue
		}
		node, site := nodes[i], int32(0)
		if node.Caller != NoNode {
			site = ofNode[node.Caller]
		}
		from, to := f.from[site], &f.to[node.Frame]
		ofNode[i] = from.target + to.target
		if from.kind == to.kind && ofNode[i] != 0 {
			continue
		}
		ofNode[i] = f.step(site-1, node.Frame) + 1
		for len(f.from) <= len(f.all) {
			f.from = append(f.from, shortcut{kind: noStep})
		}
		f.from[site] = shortcut{kind: to.kind}
		if to.kind.isCall() {
			to.target = ofNode[i]
		} else {
			f.from[site].target = ofNode[i]
		}
	}
}

// usedNodes marks the nodes that some context has.
func (p *Profile) usedNodes() []bool {
	used := make([]bool, len(p.Nodes))
	for i := range p.Contexts {
		used[p.Contexts[i].Stack] = true
	}
	for i := len(used) - 1; i >= 0; i-- {
		if caller := p.Nodes[i].Caller; used[i] && caller != NoNode {
			used[caller] = true
		}
	}
	return used
}

// batches cuts a long loop into calls. A browser optimizes a function only for its next call.
func batches(count int) func(yield func(from, to int) bool) {
	const size = 4096
	return func(yield func(from, to int) bool) {
		for from := 0; from < count && yield(from, min(from+size, count)); {
			from += size
		}
	}
}
