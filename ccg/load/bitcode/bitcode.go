// Package bitcode reads an LLVM bitcode object or a combined index: its symbols,
// its ThinLTO summary, and the calls in its function bodies.
package bitcode

import (
	"bytes"
	"encoding/binary"
	"fmt"
	"io"
	"slices"

	"ccgview/ccg/load/code"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/summary"
)

// MaxSize is the largest file that Read accepts.
const MaxSize = 2 << 30

// Contexts share their tails and symbols can share their names, so a file may
// spell out to more than its size. These bound the frames and the name bytes.
const (
	expansionPerByte = 64
	expansionBase    = 1 << 20
)

const (
	copyAdvice    = "Copy or build the file again."
	rebuildAdvice = "Build the objects with clang 19 to 23."
)

var (
	magic        = []byte("BC\xc0\xde")
	wrapperMagic = []byte("\xde\xc0\x17\x0b")
)

// Block ids.
const (
	blockInfo            = 0
	blockModule          = 8
	blockAttributeLists  = 9
	blockAttributeGroups = 10
	blockConstants       = 11
	blockFunction        = 12
	blockIdentification  = 13
	blockMetadata        = 15
	blockAttachments     = 16
	blockTypes           = 17
	blockModulePaths     = 19
	blockSummary         = 20
	blockMetadataKinds   = 22
	blockStrings         = 23
	blockFullLTOSummary  = 24
)

// Sniff reports whether a file that starts with head is bitcode.
func Sniff(head []byte) bool {
	return bytes.HasPrefix(head, magic) || bytes.HasPrefix(head, wrapperMagic)
}

// Read reads a bitcode file. The modules of a split LTO unit come back as one.
// Its errors are of type [*fault.Error].
func Read(r io.ReaderAt, size int64) (*summary.Module, error) { return readPart(r, size, selection{}) }

// ReadOutline is like [Read], but leaves the code and the sites of a ThinLTO object to [summary.Module.ReadWhole].
// Those are most of the file, and only a link knows which of them it needs. R must stay readable.
func ReadOutline(r io.ReaderAt, size int64) (*summary.Module, error) {
	outline, err := readPart(r, size, selection{outline: true})
	if err != nil {
		return nil, err
	}
	if outline == nil {
		return Read(r, size)
	}
	// The outlines of all objects stay in memory, and so should have no spare room.
	outline.Symbols, outline.Definitions = slices.Clone(outline.Symbols), slices.Clone(outline.Definitions)
	outline.ReadWhole = func(wanted []bool) (*summary.Module, error) {
		whole, err := readPart(r, size, selection{wanted: wanted, known: outline})
		if err == nil && !isOutlineOf(outline, whole) {
			const next = "Open the files again once the build has ended."
			return nil, &fault.Error{Problem: "the file has changed since it was opened", Next: next}
		}
		return whole, err
	}
	return outline, nil
}

func isOutlineOf(outline, whole *summary.Module) bool {
	isSame := func(a, b summary.Definition) bool { return a.Symbol == b.Symbol }
	return outline.Hash == whole.Hash && slices.Equal(outline.Symbols, whole.Symbols) &&
		slices.EqualFunc(outline.Definitions, whole.Definitions, isSame)
}

// selection says how much of a file to read. The zero value is all.
type selection struct {
	outline bool
	// wanted picks the functions whose bodies and sites are read, unless it is nil. It needs the known outline.
	wanted []bool
	known  *summary.Module
}

// skipsSitesOf takes the number of a definition.
func (s *selection) skipsSitesOf(definition int) bool {
	return s.outline || s.wanted != nil && definition < len(s.known.Definitions) && s.skips(s.known.Definitions[definition].Symbol)
}

func (s *selection) skips(id summary.SymbolID) bool { return int(id) < len(s.wanted) && !s.wanted[id] }

// readPart returns nil for the outline of what is no ThinLTO object with code and a hash.
func readPart(r io.ReaderAt, size int64, part selection) (*summary.Module, error) {
	if size > MaxSize {
		return nil, &fault.Error{
			Problem: fmt.Sprintf("the bitcode is larger than the limit of %d GiB", MaxSize>>30),
			Next:    "Pass the program's ThinLTO objects instead of one merged file.",
		}
	}
	spare := spareBuffers.Get().(*buffers)
	defer spareBuffers.Put(spare)
	spare.data = slices.Grow(spare.data[:0], int(size)+padding)
	data := spare.data[:size+padding]
	clear(data[size:])
	if n, err := r.ReadAt(data[:size], 0); int64(n) < size {
		return nil, fault.AtByte(int64(n), fmt.Sprintf("the file cannot be read (%v)", err), copyAdvice)
	}
	f := &file{
		stream:    stream{data: data, end: uint64(size) * 8},
		selection: part,
		spare:     spare,
		module:    &summary.Module{FullLTO: true, NoSummary: true},
		budget:    uint64(size)*expansionPerByte + expansionBase,
	}
	f.read()
	if f.err != nil {
		return nil, f.err
	}
	if part.outline && (!f.hasTypes || f.module.FullLTO || f.module.Combined || f.module.Hash == summary.Hash{}) {
		return nil, nil
	}
	if !part.outline && f.hasTypes && !f.module.Combined {
		f.draft.LLVM = f.module.LLVM
		var err error
		if f.module.Code, err = code.Build(f.draft); err != nil {
			return nil, err
		}
		f.module.Code.FullLTO = f.module.FullLTO
	}
	return f.module, nil
}

// file is the state of reading one file.
type file struct {
	stream
	selection
	module *summary.Module
	// draft is of the first module. The second half of a split LTO unit has no code of its own.
	draft *code.Draft
	spare *buffers
	// hasTypes is false for a file that is only a summary, as -fthin-link-bitcode writes one.
	hasTypes bool
	// budget is what is left of the allowed expansion.
	budget uint64
}

// spend takes n frames or name bytes from the budget, if it has them.
func (f *file) spend(n uint64) bool {
	if n > f.budget {
		f.corrupt("its stacks and names are far longer than a file of this size can hold")
		return false
	}
	f.budget -= n
	return true
}

func (f *file) read() {
	f.unwrap()
	if !bytes.HasPrefix(f.data[f.bit/8:f.end/8], magic) {
		f.corrupt("it does not start with LLVM's signature")
	}
	f.fixed(32)

	// A module's names are in the string table that follows it.
	type pending struct {
		block
		start uint64
	}
	var waiting []pending
	found := false
	readWaiting := func(names string) {
		for _, m := range waiting {
			if f.err == nil {
				f.bit = m.start
				f.readModule(m.block, names)
			}
		}
		waiting = nil
	}
	for f.err == nil && f.left() >= leastBlockBits {
		if f.fixed(topLevelIDWidth) != idEnterBlock {
			f.corrupt("something other than a block is at its top level")
		}
		f.visit(func(b block) {
			switch b.id {
			case blockIdentification:
				f.walk(b, f.readProducer, nil)
			case blockModule:
				found = true
				waiting = append(waiting, pending{b, f.bit})
			case blockStrings:
				var names string
				f.walk(b, func(r *record) { names = string(r.blob) }, nil)
				readWaiting(names)
			}
		})
	}
	readWaiting("")
	if !found {
		f.refuse("the bitcode holds no module", "If the file was cut short, copy or build it again.")
	}
}

func (f *file) readProducer(r *record) {
	const producerRecord = 1
	if r.code == producerRecord {
		f.module.LLVM = code.Release([]byte(text(r.values)))
	}
}

// unwrap narrows the stream to the bitcode inside the header that Apple's
// targets put around it.
func (f *file) unwrap() {
	if !bytes.HasPrefix(f.data, wrapperMagic) {
		return
	}
	const headerSize = 20
	if f.end/8 >= headerSize {
		offset := uint64(binary.LittleEndian.Uint32(f.data[8:]))
		size := uint64(binary.LittleEndian.Uint32(f.data[12:]))
		if offset%4 == 0 && offset+size <= f.end/8 {
			f.bit, f.end = offset*8, (offset+size)*8
			return
		}
	}
	f.corrupt("its wrapper points outside the file")
}
