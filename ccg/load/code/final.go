package code

import (
	"ccgview/ccg"
	"ccgview/ccg/load/code/meta"
	"strings"
)

// This file is for a module that the link has cloned, and perhaps optimized.

var passedValues = map[Attributes]uint8{passesCold: 1, passesNotCold: 128, passesAmbiguous: 222, passesHot: 254}

// TakesHint reports whether the last argument of a function may be a hint.
func TakesHint(name string) bool {
	return strings.HasSuffix(name, "hot_cold_t") || strings.HasSuffix(name, "hot_cold")
}

// Passing is the attribute of a call whose last argument is a hint with this value.
func Passing(value uint8) Attributes {
	for attribute, known := range passedValues {
		if value == known {
			return attribute
		}
	}
	return 0
}

// FinalCall is a call whose Hint is its attribute, even if it still has metadata.
type FinalCall struct {
	ccg.Call
	// Passed is the hint among its arguments, or 0 if that is none of LLVM's constants.
	Passed uint8
}

// FinalCalls lists all calls of the functions that are wanted.
func (m *Module) FinalCalls(wanted func(ccg.FuncID) bool) (calls []FinalCall, err error) {
	b := newBuilder(m.unbuilt)
	for _, batch := range b.Calls {
		for i := range batch {
			c := &batch[i]
			if !wanted(b.meanings[c.Caller].function) {
				continue
			}
			a := b.attachedTo(c.Attachments)
			made := FinalCall{b.call(c, &a), passedValues[a.attributes&(passesCold|passesNotCold|passesAmbiguous|passesHot)]}
			if b.at, made.Hint = c.At, a.attributes.hint(); a.debug.Field != meta.NoField {
				made.Source = b.source(a.debug, b.Symbols[c.Caller].Name)
			}
			if b.err != nil {
				return nil, b.err
			}
			calls = append(calls, made)
		}
	}
	return calls, nil
}
