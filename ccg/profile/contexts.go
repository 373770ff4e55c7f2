package profile

import (
	"cmp"
	"math"
	"sync"

	"ccgview/ccg"
	"ccgview/ccg/contexts"
)

// Contexts returns the measured contexts, with their full stacks.
func (r *Matched) Contexts() contexts.Set { return measuredSet{r, r.Model.usages()} }

type measuredSet struct {
	*Matched
	*usages
}

func (m *Model) setContexts(sorted []measured) {
	m.contexts, m.listing, m.usages = sorted, new(listing), sync.OnceValue(m.measureUsages)
}

func (m measuredSet) Len() int { return m.Model.Len() }

func (m measuredSet) At(i int) contexts.Context {
	usage := m.byContext[i]
	if m.Model.contexts[i].isRepeated {
		usage = m.runs.usageOfLargestRun(m.equals(i)) // It depends on the thresholds.
	}
	return contexts.Context{
		Count: 1, Bytes: m.Bytes(i), Usage: usage, Alloc: m.Model.Allocation(i), Trimmed: m.Trimmed[i], Kind: m.Kinds[i],
	}
}

// NotColdRepeats come from an unrolled loop, for example. The matcher drops them for being smaller.
func (m measuredSet) NotColdRepeats(i int) (repeats []contexts.Context) {
	kept := &m.Model.contexts[i]
	if !kept.isRepeated {
		return nil
	}
	for _, repeat := range m.Model.repeats[kept.context] {
		if m.Thresholds.classify(&repeat) == ccg.NotCold {
			usage := m.runs.usage(&m.Model.profile.Contexts[repeat.context])
			repeats = append(repeats, contexts.Context{Count: 1, Bytes: repeat.bytes, Usage: usage, Alloc: kept.alloc, Kind: ccg.NotCold})
		}
	}
	return repeats
}

func (measuredSet) IsTrimmed() bool { return false }

func (m measuredSet) IsWhole(i int) bool { return m.Model.Stacks().IsComplete(i) }

func (m measuredSet) Open(i int, s *contexts.Stack) {
	reader, isReused := s.Rest.(*Reader)
	if !isReused {
		reader = new(Reader)
	}
	kept := reader.Open(m.Model, i)
	*s = contexts.Stack{Frames: s.Frames[:kept], Rest: reader, Complete: m.IsWhole(i)}
}

func (m measuredSet) AppendCallers(frames []ccg.Frame, i int) []ccg.Frame {
	cursor := m.Model.Stacks().Callers(i)
	return cursor.Append(frames, math.MaxInt)
}

func (measuredSet) Compare(i, j int) int { return cmp.Compare(i, j) }

func (m measuredSet) Shared(i, j int) int {
	shared := m.Model.Stacks().Shared(j)
	for between := i + 1; between < j && shared > 0; between++ {
		shared = min(shared, m.Model.Stacks().Shared(between))
	}
	if i >= j {
		return 0
	}
	return shared
}

func (m measuredSet) Kept(i int) int {
	if m.Trimmed[i] == ccg.NoContext {
		return 0
	}
	return len(m.Program.Contexts[m.Trimmed[i]].Callers)
}

func (m measuredSet) Hashes(i int) []uint64 { return []uint64{m.Model.Stacks().Hash(i)} }

func (m measuredSet) Passing(frames []bool) func(int) bool { return m.Model.Stacks().Passing(frames) }

func (m measuredSet) Has(i int, trait contexts.Trait) bool {
	switch trait {
	case contexts.Withheld:
		return m.Model.IsWithheld(i)
	case contexts.Loose:
		return m.Model.IsLoose(i)
	case contexts.AtStandIn:
		return m.Model.IsStandIn(m.Model.Allocation(i))
	case contexts.Disputed:
		return m.RunsDisagree(i)
	case contexts.CompiledAsOtherKind:
		return m.compiledAsOtherKind(i)
	}
	return false
}

func (m measuredSet) Averages(i int) (lifetime, density *float32) {
	measure := m.Model.Measure(i)
	return &measure.Lifetime, &measure.Density
}

func (m measuredSet) TellsLiveBytes() bool { return !m.runs.AreTooShort() }

func (m measuredSet) Gap(frame ccg.Frame) contexts.Gap { return m.Model.Frames().Gap(frame) }

func (m measuredSet) Location(frame ccg.Frame) (ccg.Location, bool) {
	return m.Model.Frames().Location(frame)
}
