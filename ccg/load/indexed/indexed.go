// Package indexed reads the MemProf part of the files that llvm-profdata merge
// writes, in MemProf versions 0 to 4. It reads front to back and skips the rest.
package indexed

import (
	"bytes"
	"fmt"
	"io"
	"slices"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/wire"
	"ccgview/ccg/profile"
)

const (
	magic = "\xfflprofi\x81"
	// pgoMagic starts the raw file of -fprofile-generate, which is easily taken for MemProf's.
	pgoMagic = "\x81rforpl\xff"

	// The container got its MemProf part in version 8, and LLVM 23 writes version 14.
	firstContainer, lastContainer = 8, 14
	firstRadix, lastVersion       = 3, 4
	hasMemProf                    = 1 << 62

	remake     = "The profile is damaged: copy it again, or make it again with llvm-profdata merge."
	useMemProf = "Build with -fmemory-profile, run the program, and open its memprof.profraw file with the binary."
)

// ErrOnlyPGO is the error for a raw or indexed profile of -fprofile-generate or its like.
var ErrOnlyPGO error = &fault.Error{Problem: "this profile has only PGO or coverage counters, and no MemProf data", Next: useMemProf}

// Sniff reports whether a file that starts with head is for [Read].
func Sniff(head []byte) bool {
	return bytes.HasPrefix(head, []byte(magic)) || bytes.HasPrefix(head, []byte(pgoMagic))
}

type reader struct {
	*wire.Reader
	version int
	schema  wire.Schema
	built   profile.Builder
}

// Read returns the contexts of an indexed profile, and its MemProf version.
func Read(source io.Reader) (p *profile.Profile, version int, err error) {
	r := &reader{Reader: wire.NewReader(source, remake)}
	trailers := r.container()
	p, validate := r.memProf()
	r.skipTrailers(trailers)
	if !r.OK() {
		return nil, 0, r.Err()
	}
	if err := validate(p.Contexts); err != nil {
		return nil, 0, err
	}
	if len(p.Contexts) == 0 {
		return nil, 0, &fault.Error{Problem: "the profile has no allocations", Next: useMemProf}
	}
	return p, r.version, nil
}

// container moves to the MemProf part, past any PGO counters. It returns where
// the sections after that part are, which show whether the file is whole.
func (r *reader) container() (trailers []uint64) {
	switch string(r.Bytes(len(magic))) {
	case magic:
	case pgoMagic:
		r.Stop(ErrOnlyPGO)
	default:
		r.FailAt(0, "this is not an indexed profile")
	}
	flags := r.U64()
	version := uint32(flags)
	switch {
	case version > lastContainer:
		r.Stop(tooNew(8, "indexed profile version", uint64(version), lastContainer))
	case version < firstContainer || flags&hasMemProf == 0:
		r.Stop(ErrOnlyPGO)
	}
	r.Skip(3, 8) // A spare word, and the kind and place of the PGO table.
	start := r.U64()
	if version >= 9 {
		trailers = append(trailers, r.U64()) // Build ids.
	}
	if version >= 12 {
		r.Skip(1, 8)
		trailers = append(trailers, r.U64()) // Names of virtual tables.
	}
	r.SkipTo(start, "the MemProf data")
	return slices.DeleteFunc(trailers, func(offset uint64) bool { return offset == 0 })
}

func (r *reader) skipTrailers(offsets []uint64) {
	for _, offset := range offsets {
		r.SkipTo(offset, "a closing section")
		r.Skip(r.U64(), 1)
	}
}

func tooNew(offset int64, what string, found, last uint64) error {
	return fault.AtByte(offset, fmt.Sprintf("%s %d is newer than the last known one, %d", what, found, last),
		"Update ccgview, or open what llvm-profdata show --memory prints for this file.")
}

// memProf returns the profile, and what is left to do of its validation.
func (r *reader) memProf() (_ *profile.Profile, validate func([]profile.Context) error) {
	recordIndex := r.readVersion()
	if r.version >= firstRadix {
		return r.readRadix()
	}
	r.readKeyed(recordIndex)
	p := r.built.Draft()
	return p, p.ValidateNodes()
}

// readVersion also returns where the index of the records is, in a version before firstRadix.
func (r *reader) readVersion() (recordIndex uint64) {
	// Version 0 has no number. It starts with an offset, which points past this header.
	start := r.Offset()
	switch first := r.U64(); {
	case first > uint64(start):
		return first
	case first == 0:
		r.FailAt(start, "the MemProf data has no version")
	case first > lastVersion:
		r.Stop(tooNew(start, "MemProf version", first, lastVersion))
	case first < firstRadix:
		r.version = int(first)
		return r.U64()
	default:
		r.version = int(first)
	}
	return 0
}

func (r *reader) readSchema() {
	for range r.Count(r.U64()) {
		at := r.Offset()
		if field := wire.Field(r.U64()); !r.schema.Add(field) {
			r.Stop(fault.AtByte(at, fmt.Sprintf("the schema has an unknown or repeated counter, number %d", field),
				"Make the profile again with llvm-profdata merge, or update ccgview if your LLVM is newer than 23."))
		}
	}
}

func (r *reader) counters() profile.Counters {
	return r.schema.Counters(r.Bytes(r.schema.Size()))
}

const frameSize = 17

func (r *reader) frame() profile.Frame {
	frame := profile.Frame{Function: r.U64(), LineOffset: r.U32(), Column: r.U32()}
	inline := r.Bytes(1)[0]
	if inline > 1 {
		r.Fail("a frame's inline flag is %d", inline)
	}
	frame.Inline = inline == 1
	return frame
}

// keyLayout says whether a table stores the size of each key.
type keyLayout bool

const sizedKeys, bareKeys keyLayout = true, false

// table reads one of LLVM's on-disk hash tables: its entries, which start
// here, and then its index. Entry must read the value of the key it is given.
func (r *reader) table(index uint64, layout keyLayout, entry func(key, length uint64)) {
	const keySize, alignment = 8, 8
	entries := uint64(0)
	for r.OK() && uint64(r.Offset())+alignment <= index {
		for range r.Count(uint64(r.U16())) {
			start := r.Offset()
			hash := r.U64()
			badSize := layout == sizedKeys && r.U64() != keySize
			length, key := r.U64(), r.U64()
			if badSize || hash != key {
				r.FailAt(start, "a table entry has a bad key")
			}
			value := r.Offset()
			entry(key, length)
			if read := uint64(r.Offset() - value); read != length {
				r.FailAt(start, "a table entry claims %d bytes and has %d", length, read)
			}
			entries++
		}
	}
	r.SkipTo(index, "a table's index")
	buckets := r.U64()
	if claimed := r.U64(); claimed != entries {
		r.Fail("a table claims %d entries and has %d", claimed, entries)
	}
	r.Skip(buckets, 8)
}
