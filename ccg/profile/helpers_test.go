package profile_test

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"ccgview/ccg"
	"ccgview/ccg/profile"

	"pgregory.net/rapid"
)

// sample is a context. Its stack is innermost first, as in "grab* make main:2": a
// star marks an inlined frame, and a digit after a colon is the line offset.
type sample struct {
	stack string
	profile.Counters
}

func cold(stack string, bytes uint64) sample {
	return sample{stack, profile.Counters{Count: 1, Bytes: bytes, Lifetime: 200_000}}
}

func warm(stack string, bytes uint64) sample {
	return sample{stack, profile.Counters{Count: 1, Bytes: bytes}}
}

func parseFrame(word string) (frame profile.Frame, name string) {
	word, frame.Inline = strings.CutSuffix(word, "*")
	name, line, hasLine := strings.Cut(word, ":")
	frame.Function = profile.GUID(name)
	if hasLine {
		frame.LineOffset = uint32(line[0] - '0')
	}
	return frame, name
}

func build(samples ...sample) (*profile.Profile, profile.Symbols, error) {
	var b profile.Builder
	names := profile.Symbols{}
	for _, s := range samples {
		var frames []uint32
		for word := range strings.FieldsSeq(s.stack) {
			frame, name := parseFrame(word)
			names.Add(profile.Symbol{Name: name})
			frames = append(frames, b.Frame(frame))
		}
		b.Add(profile.Context{Stack: b.Stack(frames), Counters: s.Counters})
	}
	p, err := b.Profile()
	return p, names, err
}

func model(samples ...sample) *profile.Model {
	p, names, err := build(samples...)
	if err != nil {
		panic(err)
	}
	return p.Spliced().Model(names)
}

// outline lists a program's hints and contexts, and with calls also its other calls.
func outline(p *ccg.Program, calls bool) string {
	names := map[ccg.Frame]string{}
	for _, call := range p.Calls {
		for i, frame := range call.Stack {
			names[frame] = call.Source[i].Function
		}
	}
	text := func(frames []ccg.Frame) (s string) {
		for _, frame := range frames {
			s += " " + names[frame]
		}
		return s
	}
	var lines []string
	allocates := map[ccg.CallID]bool{}
	for _, c := range p.Contexts {
		allocates[c.Alloc] = true
		lines = append(lines, fmt.Sprintf("%v%s <%s %d", c.Kind, text(p.Calls[c.Alloc].Stack), text(c.Callers), c.Bytes()))
	}
	for id, call := range p.Calls {
		switch {
		case call.Hint != ccg.None:
			lines = append(lines, fmt.Sprintf("hint %v%s", call.Hint, text(call.Stack)))
		case !calls || allocates[ccg.CallID(id)]:
		case call.Callee == ccg.NoFunc:
			lines = append(lines, fmt.Sprintf("in %s,%s calls ?", p.Functions[call.Func].Name, text(call.Stack)))
		default:
			lines = append(lines, fmt.Sprintf("in %s,%s calls %s", p.Functions[call.Func].Name, text(call.Stack), p.Functions[call.Callee].Name))
		}
	}
	slices.Sort(lines)
	return strings.Join(lines, "; ")
}

var anySample = rapid.Custom(func(t *rapid.T) sample {
	frames := rapid.SliceOfN(rapid.SampledFrom([]string{"a", "a*", "a:1", "b", "b*", "c"}), 1, 5).Draw(t, "frames")
	return rapid.SampledFrom(
		[]func(string, uint64) sample{cold, warm},
	).Draw(
		t,
		"kind",
	)(
		strings.Join(frames, " "),
		rapid.Uint64Range(1, 3).Draw(t, "bytes"),
	)
})

func matchAlike(a, b *profile.Matched) bool {
	return reflect.DeepEqual(a.Program, b.Program) && slices.Equal(a.Kinds, b.Kinds) && slices.Equal(a.Trimmed, b.Trimmed)
}
