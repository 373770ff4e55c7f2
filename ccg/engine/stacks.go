package engine

import (
	"fmt"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/explain"
	"ccgview/ccg/internal/wording"
	"ccgview/ccg/replay"
	"ccgview/ccg/view"
)

// trimming says how much of a context's stack the compiler kept.
func (a *Study) trimming(c *view.Context) string {
	switch {
	case !c.Complete:
		return "Its stack may have been trimmed: the code lists these frames, and only a profile has those above."
	case a.Pass == nil:
		return "This is its whole stack."
	case c.GraphID == 0 && a.AllocationAt(c.Allocation).Graph == nil:
		return "Its stack was trimmed away: the code lists no contexts for this allocation."
	case c.GraphID == 0:
		return "Its stack was trimmed away: the code does not list it, so cloning never saw it."
	case c.Kept >= c.Depth:
		return "Its stack was not trimmed."
	}
	return fmt.Sprintf("Its stack was trimmed: cloning saw the first %s of %s.", wording.Number(c.Kept), wording.Count(c.Depth, "frame"))
}

// stackRows has a row for each frame, with the copy that the replay runs it in.
func (a *Study) stackRows(id replay.FateID) (rows []view.StackFrame) {
	fate, callers, kept, route := &a.Fates[id], a.Callers(id), a.Contexts.Kept(a.ContextOf(id)), a.Climber.Route(id)
	route[0].Copy = fate.Copy
	route = slices.Insert(slices.DeleteFunc(route[1:], func(hop replay.Hop) bool { return hop.First == hop.End }), 0, route[0])
	steps := rowsOf(route[1:], func(hop replay.Hop) replay.Step { return hop.Step })
	var place *explain.Place
	var site view.Site
	if number := a.ObstacleOf(id); number != explain.NoObstacle {
		place, site = &a.Obstacles[number].Place, a.obstacleSite(&a.Obstacles[number])
	}
	var atObstacle []int
	add := func(row view.StackFrame, hop replay.Hop, isPlace bool) {
		row.Copy, row.Library = hop.Copy, a.names.isLibrary(row.Location())
		if isPlace {
			atObstacle = append(atObstacle, len(rows))
		}
		row.Cloned = hop.Call != ccg.NoCall && a.Plan.Copies(a.Program.Calls[hop.Call].Func) > 1
		rows = append(rows, row)
	}

	own, frames := a.locations(fate.Alloc), a.Program.Calls[fate.Alloc].Frames()
	for i, at := range own {
		row, isPlace := view.StackFrame{Site: a.names.site(at), Inlined: i+1 < len(own)}, place != nil && place.Call == fate.Alloc
		if len(own) == len(frames) {
			row.StackID, isPlace = a.stackID(frames[i]), isPlace || place != nil && place.Call == ccg.NoCall && place.Frame == frames[i]
		}
		add(row, route[0], isPlace)
	}
	for i, hop := range route[1:] {
		for position := hop.First; position < min(hop.End, maxStackRows); position++ {
			row := view.StackFrame{
				Site: a.stepSite(fate.Alloc, callers, steps, i, position), StackID: a.stackID(callers[position]),
				Inlined: position+1 < hop.End, Trimmed: position >= kept && a.Pass != nil,
			}
			isItsFrame := place != nil && place.Call == ccg.NoCall && place.Frame == callers[position]
			isItsCall := place != nil && place.Call != ccg.NoCall && place.Call == hop.Call
			add(row, hop, isItsFrame || isItsCall)
			if hop.Call != ccg.NoCall && !slices.Contains(a.Program.Calls[hop.Call].Frames(), callers[position]) {
				// A recursion that has become a loop stays where the frame below it runs.
				round, below := &rows[len(rows)-1], &rows[len(rows)-2]
				round.Copy, round.Cloned, round.Inlined = below.Copy, below.Cloned, below.Inlined
			}
		}
	}
	if len(atObstacle) == 0 {
		return rows
	}
	return markObstacle(rows, atObstacle, site)
}

// markObstacle marks the one that names it, of the rows that are its call or its frame. A recursion may pass it again.
func markObstacle(rows []view.StackFrame, atObstacle []int, site view.Site) []view.StackFrame {
	marked := atObstacle[0]
	switch named := slices.IndexFunc(atObstacle, func(row int) bool { return rows[row].Site == site }); {
	case named >= 0:
		marked = atObstacle[named]
	case site.Symbol == "": // A frame that no input names goes by a callee, and has several.
		rows[marked].Site = site
	case atObstacle[len(atObstacle)-1] == len(rows)-1: // The stack was trimmed among the frames of the call.
		last := rows[len(rows)-1]
		rows[len(rows)-1].Inlined = true
		marked, rows = len(rows), append(rows, view.StackFrame{Site: site, Copy: last.Copy, Cloned: last.Cloned, Trimmed: true})
	}
	rows[marked].Blocks = true
	return rows
}
