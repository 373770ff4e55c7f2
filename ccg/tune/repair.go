package tune

import (
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/load/indexed"
	"ccgview/ccg/profile"
)

// Repair makes the build's profile the one that the draft is compiled with.
func (d *Draft) Repair(f *indexed.File) {
	f.Move(d.build.Compiled)
	f.Move(d.moves)
	sums := map[uint64]profile.Sum{}
	for i := range d.Model.Len() {
		if sum := d.SumOf(i); sum.Parts != nil {
			sums[d.Model.Stacks().Hash(i)] = sum
		}
	}
	f.AddUp(sums)
	withheld := map[ccg.Size]bool{}
	for i := range d.Withheld() {
		hash := d.Model.Stacks().Hash(i)
		withheld[ccg.Size{Hash: hash, Bytes: max(sums[hash].Total.Bytes, d.Model.Measure(i).Bytes)}] = true
	}
	f.Warm(withheld)
	for _, call := range d.inlined {
		f.ListInlined(call.places, call.allocates)
	}
	// This has the named targets, and those of a profile that was tuned before.
	targets := d.promotedAlready()
	f.SetCallees(func(places []profile.Frame) []uint64 {
		if d.InlinesAtLink {
			places = places[len(places)-1:]
		}
		// An outer place is the indirect call if the profiled build had made that direct, and inlined it.
		if at := slices.IndexFunc(places, func(place profile.Frame) bool { return len(targets[place]) > 0 }); at >= 0 {
			return d.asTargets(targets[places[at]])
		}
		return d.asTargets(d.guesses[places[0]])
	})
	// The other repairs know the frames by their old lines.
	f.Move(d.lines)
}

func (d *Draft) asTargets(functions []uint64) (targets []uint64) {
	for _, function := range functions[:min(len(functions), mostCallees)] {
		targets = append(targets, d.build.Outlook.AsTarget(function))
	}
	return targets
}
