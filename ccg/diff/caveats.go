package diff

import (
	"fmt"
	"slices"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/view"
)

// SideOf gives an analysis the title of the inputs that the other lacks, or else of all.
func SideOf(o, other view.Overview) view.Side {
	own, others := ownInputs(o, other), ownInputs(other, o)
	title := view.TitleOf(own)
	if title != view.TitleOf(others) {
		return view.Side{Overview: o, Title: title}
	}
	// Two builds of one program have the same names, and sizes that may differ only a little.
	switch size, otherSize := sizeOf(own), sizeOf(others); {
	case wording.Bytes(size) != wording.Bytes(otherSize):
		title += ", " + wording.Bytes(size)
	case size != otherSize:
		title += ", " + wording.Number(size) + " B"
	}
	return view.Side{Overview: o, Title: title}
}

// ownInputs are those that the other side lacks, or else all.
func ownInputs(o, other view.Overview) []view.Input {
	shared := map[view.Input]bool{}
	for _, input := range other.Inputs {
		shared[input] = true
	}
	own := slices.DeleteFunc(slices.Clone(o.Inputs), func(input view.Input) bool { return shared[input] })
	if len(own) == 0 {
		return o.Inputs
	}
	return own
}

func sizeOf(inputs []view.Input) (size uint64) {
	for _, input := range inputs {
		size += uint64(input.Size)
	}
	return size
}

// MeasureOf weighs in bytes only if both sides can.
func MeasureOf(old, now view.Overview) view.Measure {
	return view.Measure{Sized: weighsBytes(old) && weighsBytes(now)}
}

// weighsBytes is also true of a side without contexts, such as a build that has lost its profile.
func weighsBytes(o view.Overview) bool { return o.HasSizes || o.Totals.Contexts == 0 }

// Caveats are the sentences that keep a difference in the evidence from being read as one in the program.
func Caveats(old, now view.Overview, oldName, newName string) []string {
	caveats := []string{}
	say := func(format string, args ...any) { caveats = append(caveats, fmt.Sprintf(format, args...)) }
	for i, side := range [...]view.Overview{old, now} {
		name := [...]string{oldName, newName}[i]
		if weakness := side.Claim.Evidence.Weakness(); weakness != "" && old.Claim.Evidence != now.Claim.Evidence {
			say("The evidence differs, so the change need not be one in the program: %s is %s.", name, weakness)
		}
		if side.Origin == view.FromBinary && old.Origin != now.Origin {
			say("Without its objects, %s gives other reasons, so an obstacle may come and go in name only.", name)
		}
		if len(side.Assumed) > 0 {
			say("Obstacles are taken as resolved in %s.", name)
		}
		if len(side.Fixed) > 0 {
			say("These remedies are only assumed in %s: %s.", name, view.TitlesOf(side.Fixed))
		}
		if !weighsBytes(side) && old.HasSizes != now.HasSizes {
			say("There are no sizes in %s, so both are counted in contexts.", name)
		}
	}
	if old.Claim.Evidence.HasProfile() && now.Claim.Evidence.HasProfile() && ColdWords(old) != ColdWords(now) {
		say("Cold means %s in %s, and %s in %s.", ColdWords(old), oldName, ColdWords(now), newName)
	}
	return caveats
}

// ColdWords say which contexts an analysis counts as cold.
func ColdWords(o view.Overview) string {
	return fmt.Sprintf("a lifetime of at least %v s and a density under %v", o.Options[view.LifetimeOption], o.Options[view.DensityOption])
}
