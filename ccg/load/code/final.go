package code

import (
	"ccgview/ccg"
	"ccgview/ccg/load/code/meta"
)

// This file is for a module that the link has cloned, and perhaps optimized.

var passing = [...]Attributes{
	ccg.ColdHint: passesCold, ccg.NotColdHint: passesNotCold, ccg.AmbiguousHint: passesAmbiguous, ccg.HotHint: passesHot,
}

// Passing is the attribute of a call that passes a hint with this value.
func Passing(value uint8) Attributes { return passing[ccg.HintOfValue(value)] }

// passed is UnknownHint unless the call passes a constant.
func (a Attributes) passed() ccg.Hint {
	for hint, attribute := range passing {
		if a&attribute != 0 {
			return ccg.Hint(hint)
		}
	}
	return ccg.UnknownHint
}

// FinalCall is a call whose Hint is its attribute, even if it still has metadata.
type FinalCall struct {
	ccg.Call
	// Passed is the hint among its arguments, if that is a constant.
	Passed ccg.Hint
}

// FinalCalls lists all calls of the functions that are wanted.
func (m *Module) FinalCalls(wanted func(ccg.FuncID) bool) (calls []FinalCall, err error) {
	b := newBuilder(m.unbuilt)
	for c := range b.eachCall {
		if !wanted(b.meanings[c.Caller].function) {
			continue
		}
		a := b.attachedTo(c.Attachments)
		made := FinalCall{b.call(c, &a), a.attributes.passed()}
		b.at, made.Hint = c.At, a.attributes.hint()
		if a.debug.Field != meta.NoField {
			made.Source = b.source(a.debug, b.Symbols[c.Caller].Name)
		}
		if b.err != nil {
			return nil, b.err
		}
		calls = append(calls, made)
	}
	return calls, nil
}
