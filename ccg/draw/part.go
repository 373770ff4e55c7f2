package draw

import (
	"maps"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/replay"
)

// part is what passes through a place.
type part struct {
	load Load
	// blocked are the contexts whose obstacle is here, costs has them by outcome, and worst is the heaviest.
	blocked Load
	costs   *Costs
	worst   *route
	// hasSeveral says that they have more than one obstacle.
	hasSeveral bool
	// direct counts the times that a route takes an arrow with nothing hidden on it.
	direct int
	// hidden is the load of each original node that is folded into an arrow.
	hidden map[ccg.NodeID]Load
	// copies counts the routes through each node in a box.
	copies map[ccg.NodeID]int
	// visit and blockedVisit keep a recursive or duplicated context from being counted twice.
	visit, blockedVisit int
}

// front is the node that a box shows. The one that it is named after may come only at a later stage.
func (here *part) front(at place) ccg.NodeID { return here.members(at)[0] }

// members are the nodes in a box, in order.
func (here *part) members(at place) []ccg.NodeID {
	if len(here.copies) == 0 {
		return []ccg.NodeID{at.callee}
	}
	return slices.Sorted(maps.Keys(here.copies))
}

func (here *part) stack(node ccg.NodeID, sign int) {
	if here.copies == nil {
		here.copies = map[ccg.NodeID]int{}
	}
	if here.copies[node] += sign; here.copies[node] == 0 {
		delete(here.copies, node)
	}
}

func (here *part) block(r *route, sign int) {
	if here.costs == nil {
		here.costs = &Costs{}
	}
	here.blocked, here.costs[r.outcome] = here.blocked.plus(r.amiss, sign), here.costs[r.outcome].plus(r.amiss, sign)
	here.hasSeveral = here.hasSeveral || here.worst != nil && here.worst.obstacle != r.obstacle
	if here.worst == nil || r.amiss.weight() > here.worst.amiss.weight() {
		here.worst = r
	}
}

func (here *part) hide(original ccg.NodeID, load Load, sign int) {
	if here.hidden == nil {
		here.hidden = map[ccg.NodeID]Load{}
	}
	if sum := here.hidden[original].plus(load, sign); sum.Contexts > 0 {
		here.hidden[original] = sum
	} else {
		delete(here.hidden, original)
	}
}

func (here *part) hidesAllocation(f *flow) bool {
	for node := range here.hidden {
		if node > 0 && f.node(node).Role == ccg.AllocationRole {
			return true
		}
	}
	return false
}

// Costs are the contexts that obstacles send amiss, by their outcome.
type Costs [replay.Hinted]Load

var costVerbs = [...]string{
	replay.Missed:             "blocks",
	replay.CallerDependent:    "puts at risk",
	replay.WronglyHinted:      "wrongly hints",
	replay.MaybeWronglyHinted: "may wrongly hint",
	replay.Unknown:            "leaves unknown",
}

// heaviestCost words the outcome that most is lost to here.
func (here *part) heaviestCost() (verb, amount string) {
	worst := replay.Missed
	for outcome, load := range here.costs {
		if load.weight() > here.costs[worst].weight() {
			worst = replay.Outcome(outcome)
		}
	}
	return costVerbs[worst], here.costs[worst].amount()
}

func (here *part) cost() string {
	verb, amount := here.heaviestCost()
	return verb + " " + amount
}
