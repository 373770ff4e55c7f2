package audit

import "ccgview/ccg/profile"

// Places are those of all frames of the build's calls, as a profile would have them.
func (b *Build) Places() map[profile.Frame]bool {
	places := map[profile.Frame]bool{}
	for _, f := range b.Functions {
		for _, call := range f.Calls {
			for i := range call.Frames {
				places[call.Frames[i].place()] = true
			}
		}
	}
	return places
}
