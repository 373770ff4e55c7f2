package planner

import (
	"cmp"
	"container/heap"
	"encoding/binary"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/replay"
)

// effort bounds the work of trying out sets of goals, in links.
const effort = 1 << 25

// spend chooses the goals for a budget. A small one may not pay for the layers of the guide.
// So it also plans for the measured stacks alone, and takes that plan if it hints much more.
func (p *problem) spend(full *automaton, maxClones int) (*ccg.Plan, error) {
	const enough = 0.9
	guided, err := p.fill(full.byGainPerClone(), maxClones)
	var all replay.Tally
	for _, goal := range p.goals {
		all.Add(p.cold[goal])
	}
	if err != nil || weight(guided.hinted) >= enough*weight(all) {
		return guided.plan, err
	}
	unguided := *p
	unguided.outline = nil
	fitted, err := unguided.fillInTwoOrders(maxClones)
	if weight(guided.hinted) >= enough*weight(fitted.hinted) {
		return guided.plan, err
	}
	return fitted.plan, err
}

func weight(t replay.Tally) float64 { return float64(cmp.Or(t.Bytes, uint64(t.Contexts))) }

// fillInTwoOrders keeps the better filling. A budget is a knapsack whose items share their weights, so no order is always best.
func (p *problem) fillInTwoOrders(maxClones int) (filling, error) {
	byBytes := slices.Clone(p.goals)
	slices.SortStableFunc(byBytes, func(a, b pathID) int { return p.cold[b].Compare(p.cold[a]) })
	first, errFirst := p.fill(p.solve(p.goals, Unlimited).byGainPerClone(), maxClones)
	second, errSecond := p.fill(byBytes, maxClones)
	err := cmp.Or(errFirst, errSecond)
	if err == nil && cmp.Or(second.hinted.Compare(first.hinted), len(first.plan.Clones)-len(second.plan.Clones)) > 0 {
		return second, nil
	}
	return first, err
}

type filling struct {
	plan   *ccg.Plan
	hinted replay.Tally
}

// fill takes the goals in order, and passes over those that don't fit. It plans
// anew for each try, since fewer goals let more copies merge, so it tries many at a time.
func (p *problem) fill(order []pathID, maxClones int) (f filling, err error) {
	var chosen []pathID
	f.plan, err = p.solve(nil, maxClones).plan()
	tries := max(100, effort/(1+len(p.links)+len(p.program.Calls)))
	for count := 1; len(order) > 0 && tries > 0 && err == nil; tries-- {
		count = min(count, len(order))
		var plan *ccg.Plan
		if m := p.solve(append(chosen, order[:count]...), maxClones); m != nil {
			plan, err = m.plan()
		}
		switch {
		case plan != nil && len(plan.Clones) <= maxClones:
			for _, goal := range order[:count] {
				f.hinted.Add(p.cold[goal])
			}
			f.plan, chosen, order, count = plan, append(chosen, order[:count]...), order[count:], 2*count
		case count > 1:
			count /= 2
		default:
			order = order[1:]
		}
	}
	return f, err
}

// bundle is the goals that run through the same clones.
type bundle struct {
	goals  []pathID
	clones []*state
	cold   replay.Tally
	// unpaid counts the clones that no earlier bundle has, and place is its index in the heap, or -1.
	unpaid, place int
}

// byGainPerClone orders the goals by the bytes that each further clone gains.
func (m *automaton) byGainPerClone() (order []pathID) {
	queue, users := m.bundles(), map[*state][]*bundle{}
	for _, b := range queue {
		for _, clone := range b.clones {
			users[clone] = append(users[clone], b)
		}
	}
	for heap.Init(&queue); len(queue) > 0; {
		next := heap.Pop(&queue).(*bundle)
		order = append(order, next.goals...)
		for _, clone := range next.clones {
			for _, b := range users[clone] {
				b.unpaid--
				if b.place >= 0 {
					heap.Fix(&queue, b.place)
				}
			}
			delete(users, clone)
		}
	}
	return order
}

func (m *automaton) bundles() (bundles gainHeap) {
	byClones := map[string]*bundle{}
	for _, goal := range m.goals {
		var clones []*state
		var key []byte
		s := m.functions[m.all[goal].function].copies[0]
		for l := m.all[goal].inner; l != noLink && s != nil; l = m.all[m.links[l].inner].inner {
			s = s.calls[m.position[m.links[l].call]].target
			if s != nil && s.number > 0 && !slices.Contains(clones, s) {
				clones = append(clones, s)
				key = binary.AppendUvarint(key, lookup.Pair(uint32(m.all[m.links[l].inner].function), uint32(s.number)))
			}
		}
		b := byClones[string(key)]
		if b == nil {
			b = &bundle{clones: clones, unpaid: len(clones), place: len(bundles)}
			byClones[string(key)], bundles = b, append(bundles, b)
		}
		b.goals = append(b.goals, goal)
		b.cold.Add(m.cold[goal])
	}
	return bundles
}

// gainHeap has the bundle with the most bytes for each unpaid clone first.
type gainHeap []*bundle

func (h gainHeap) Len() int { return len(h) }

func (h gainHeap) Less(i, j int) bool {
	a, b := h[i], h[j]
	return cmp.Or(
		cmp.Compare(float64(a.cold.Bytes)*float64(b.unpaid), float64(b.cold.Bytes)*float64(a.unpaid)),
		cmp.Compare(a.cold.Contexts*b.unpaid, b.cold.Contexts*a.unpaid),
	) > 0
}

func (h gainHeap) Swap(i, j int) {
	h[i], h[j] = h[j], h[i]
	h[i].place, h[j].place = i, j
}

func (h *gainHeap) Push(any) { panic("bundles are only taken out") }

func (h *gainHeap) Pop() any {
	last := (*h)[len(*h)-1]
	*h, last.place = (*h)[:len(*h)-1], -1
	return last
}
