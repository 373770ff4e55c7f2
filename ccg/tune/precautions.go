package tune

import "slices"

// precautions are the remedies against losses that a forecast does not show, and so takes to be absent.
// They are chosen without a gain to prove. Only a link that replans makes that harmless.
func (t *Tuner) precautions() Set {
	if !t.IsForecast() || !t.Replanned || t.now.ColdContexts == 0 {
		return 0
	}
	precautions := Named("nobuiltin-new")
	// Only contexts that need a clone have metadata to lose.
	if late := Named(lateInliningID); len(t.draft(late, nil).Program.Contexts) > 0 {
		precautions |= late | Named(keepArgumentsID)
	}
	// Machine code does not show whether it was inlining that made an invoke of a call.
	if slices.ContainsFunc(t.Measured.Program.Calls, isInvokedNew) {
		precautions |= Named(infallibleID)
	}
	return precautions
}

// precautionsAmong leaves out keep-arguments beside late inlining, which includes it.
func (t *Tuner) precautionsAmong(open Set) Set {
	precautions := open & t.precautions()
	if precautions&Named(lateInliningID) != 0 {
		return precautions &^ Named(keepArgumentsID)
	}
	return precautions
}
