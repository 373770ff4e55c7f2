package code

import (
	"fmt"
	"math"

	"ccgview/ccg"
	"ccgview/ccg/internal/lookup"
	"ccgview/ccg/load/code/meta"
)

// stack reads a tuple of stack ids, but for the first few.
func (b *builder) stack(o meta.Operand, skip int) []ccg.Frame {
	n := b.node(o)
	count := 0
	for rest := n.Operands(); rest != ""; count++ {
		id := rest.Next()
		if !id.IsInteger() {
			count = 0
			break
		}
		if count >= skip {
			b.frames.add(b.frameOf.Intern(id.Value))
		}
	}
	if n.Kind() != meta.Tuple || count == 0 {
		b.malformed(o, "a list of stack ids")
	}
	b.spend(count)
	return b.frames.take()
}

func (b *builder) malformed(o meta.Operand, want string) {
	name := "an operand"
	if o.Tag == meta.RefTag {
		name = fmt.Sprintf("!%d", o.Value)
	}
	b.fail(fmt.Sprintf("%s in this call's MemProf metadata is not %s", name, want), NextRewrite)
}

// addContexts reads !memprof: a list of nodes, each with a stack, a kind and perhaps sizes.
func (b *builder) addContexts(alloc ccg.CallID, list meta.Operand, ownFrames int) {
	n := b.node(list)
	if n.Kind() != meta.Tuple || n.Operands() == "" {
		b.malformed(list, "a list of contexts")
	}
	for rest := n.Operands(); rest != "" && b.err == nil; {
		entry := rest.Next()
		parts := b.node(entry).Operands()
		stack, name := parts.Next(), parts.Next()
		context := ccg.Context{Alloc: alloc, Kind: KindNamed(name.Data)}
		if name.Tag != meta.TextTag {
			b.malformed(entry, "a stack with an allocation type")
		} else if context.Kind == ccg.None {
			b.fail(fmt.Sprintf("the allocation type %q is none of cold, notcold and hot", name.Data), NextRewrite)
		}
		context.Callers = b.stack(stack, ownFrames)
		for parts != "" && b.spend(1) {
			b.sizes.add(b.sizeOf(parts.Next()))
		}
		context.Sizes = b.sizes.take()
		b.program.Contexts = append(b.program.Contexts, context)
	}
}

// sizeOf reads LLVM 19's bare size, or the later pair of a hash and a size.
func (b *builder) sizeOf(o meta.Operand) ccg.Size {
	if o.IsInteger() {
		return ccg.Size{Bytes: o.Value}
	}
	pair := b.node(o).Operands()
	hash, bytes := pair.Next(), pair.Next()
	if !hash.IsInteger() || !bytes.IsInteger() || pair != "" {
		b.malformed(o, "a hash with a size")
	}
	return ccg.Size{Hash: hash.Value, Bytes: bytes.Value}
}

// addTargets reads !{!"VP", i32 0, i64 total, i64 guid, i64 count, ...}. Other
// profile data, such as branch weights, is passed over.
func (b *builder) addTargets(call ccg.CallID, prof meta.Node) {
	const indirectCallTargets = 0
	rest := prof.Operands()
	if name, kind := rest.Next(), rest.Next(); name.Data != "VP" || !kind.IsInteger() || kind.Value != indirectCallTargets {
		return
	}
	rest.Next() // the total
	for rest != "" && b.spend(1) {
		const promotedAlready = math.MaxUint64
		if guid, count := rest.Next(), rest.Next(); count.Value != promotedAlready {
			if b.module.Targets == nil {
				b.module.Targets = map[ccg.CallID][]uint64{}
			}
			b.module.Targets[call] = append(b.module.Targets[call], guid.Value)
		}
	}
}

// FrameTable numbers stack ids in the order in which they are first seen.
type FrameTable struct {
	IDs     []uint64
	indexOf lookup.Table
}

// NewFrameTable has room for so many, and grows.
func NewFrameTable(room int) FrameTable { return FrameTable{indexOf: lookup.New(room)} }

// Intern returns the number of a stack id.
func (t *FrameTable) Intern(id uint64) ccg.Frame {
	index := t.indexOf.Get(id)
	if index == lookup.Absent {
		index, t.IDs = int32(len(t.IDs)), append(t.IDs, id)
		t.indexOf.Put(id, index)
	}
	return ccg.Frame(index)
}
