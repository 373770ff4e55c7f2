package text

import (
	"path"
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
	"ccgview/ccg/recipe"
	"ccgview/ccg/view"
)

// WriteTuned says what the files that were written will do, and how to build with them.
func (t Terminal) WriteTuned(tuned view.Tuned, allocator recipe.Allocator) error {
	p := t.printer(tuned.HasSizes)
	p.prose(plainStyle, "Note: ", tuned.Notes...)
	if tuned.Before.ColdContexts > 0 {
		p.prose(plainStyle, "Now:   ", tuned.Claim.Headline(p.Measure, tuned.Before))
		p.prose(headingStyle, "Tuned: ", tuned.Promise.Headline(p.Measure, tuned.After))
		p.caveat(tuned.Promise)
		p.blank()
		p.compare("tuned", tuned.Before, tuned.After)
		p.remedies(tuned.Listed())
		p.obstacles("Still blocked", tuned.Blocked, tuned.BlockedCount, nil)
	}
	if allocator.Name == "" {
		allocator.About += " To have one linked in, add --allocator with " +
			"one of these: " + strings.Join(recipe.AllocatorNames(), ", ") + "."
	}
	p.heading("Build")
	p.prose(plainStyle, "  ", allocator.About+" "+tuned.Caveat)
	p.steps(recipe.HintedSteps(path.Dir(tuned.Files[0])))
	p.heading("If your build already has MemProf flags, add these instead")
	compile := recipe.ShellWord("-fmemory-profile-use="+tuned.Files[0]) + " " + recipe.ShellWord("@"+tuned.Files[1])
	p.flags(compile, recipe.ShellWord("@"+tuned.Files[2]))
	return p.flush()
}

func (p *printer) remedies(all []view.Remedy) {
	const indent = "      "
	show := func(r view.Remedy, s style) {
		p.prose(s, indent, r.Effect)
		p.prose(plainStyle, indent, "Price: "+r.Price)
		p.line(faintStyle, "%s%s", indent, r.Means())
	}
	written := slices.DeleteFunc(slices.Clone(all), func(r view.Remedy) bool { return !r.IsWritten() })
	p.heading("Remedies (%s)", wording.Number(len(written)))
	if len(written) == 0 {
		p.line(plainStyle, "  No remedy applies, so the profile is only converted.")
	} else if len(written) > 1 {
		p.line(faintStyle, "  Each figure is what you would lose without that remedy, so the figures need not add up.")
	}
	for i, r := range written {
		p.line(headingStyle, "%4d. %s (%s)", i+1, r.Title, r.ID)
		show(r, goodStyle)
	}
	for i, r := range all[len(written):] {
		if i == 0 {
			p.heading("Not written")
		}
		p.line(headingStyle, "%s%s (%s)", indent[:len(indent)-2]+"- ", r.Title, r.ID)
		show(r, missedStyle)
		if r.Status == view.NotAllowed {
			p.line(plainStyle, "%sTo use it, add --allow %s", indent, r.ID)
		}
	}
}
