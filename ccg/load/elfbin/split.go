package elfbin

import (
	"cmp"
	"debug/dwarf"
	"fmt"
	"maps"
	"path"
	"strings"

	"ccgview/ccg/load/fault"
)

// With -gsplit-dwarf, a binary keeps only the skeleton of each unit: its
// addresses and its line table. The entries are in a .dwo file, or in a .dwp
// that packs many. DWARF 4 has the same as a GNU extension.
const (
	attrGNUSplitName, attrGNUSplitID   dwarf.Attr = 0x2130, 0x2131
	attrGNURangesBase, attrGNUAddrBase dwarf.Attr = 0x2132, 0x2133

	splitSuffix = ".dwo"
)

// SplitFinder returns a file that may hold the split debug info of a binary, or
// nil. A relative path counts from the binary's folder.
type SplitFinder func(path string) *Binary

// WithSplit returns the binary with the places to look for its split debug
// info: first in the given files, and then where find leads, unless that is nil.
func (b *Binary) WithSplit(given []*Binary, find SplitFinder) *Binary {
	joined := *b
	joined.splitFiles, joined.findSplit = given, find
	return &joined
}

// HasSplitUnits reports whether the file holds debug info that was split off another.
func (b *Binary) HasSplitUnits() bool { return b.splitSections["info"] != nil }

// OnlySplitUnits reports whether the file is a .dwo or a .dwp.
func (b *Binary) OnlySplitUnits() bool { return b.HasSplitUnits() && !b.HasDebugInfo }

// NeedsSplit is the error for a binary whose split debug info was not found.
type NeedsSplit struct{ Fault *fault.Error }

func (e *NeedsSplit) Error() string { return e.Fault.Error() }

func (e *NeedsSplit) Unwrap() error { return e.Fault }

func (d *debugInfo) needsSplit(missing []*unit) error {
	names := path.Base(d.splitName(missing[0]))
	if len(missing) > 1 {
		names += fmt.Sprintf(" and %d more", len(missing)-1)
	}
	return &NeedsSplit{&fault.Error{
		File:    d.Name,
		Problem: "it was built with -gsplit-dwarf, and part of its debug info is missing or of another build: " + names,
		Next:    "Add the .dwo files of this build, their folder, or the .dwp.",
	}}
}

// splitName is the file that a skeleton names, and empty for any other unit.
func (d *debugInfo) splitName(u *unit) string {
	return cmp.Or(d.ownText(u, dwarf.AttrDwoName), d.ownText(u, attrGNUSplitName))
}

// entriesOf returns the split unit that a skeleton stands for, or nil if that is missing. Any other unit has its own entries.
func (d *debugInfo) entriesOf(u *unit) *unit {
	id, name := u.splitID, d.splitName(u)
	if name == "" {
		return u
	}
	if d.splitUnits == nil {
		d.splitUnits = map[uint64]*unit{}
		for _, file := range d.splitFiles {
			d.addSplitUnits(file)
		}
	}
	search := func(place string) {
		if d.splitUnits[id] == nil && d.findSplit != nil {
			if file := d.findSplit(place); file != nil {
				d.addSplitUnits(file)
			}
		}
	}
	if d.splitUnits[id] == nil && !d.searchedPackage {
		d.searchedPackage = true
		search(strings.TrimSuffix(d.Name, ".debug") + ".dwp")
	}
	search(path.Join(d.ownText(u, dwarf.AttrCompDir), name))
	// The build may have been moved.
	search(name)
	search(path.Base(name))
	split := d.splitUnits[id]
	if split != nil {
		split.skeleton = u
	}
	return split
}

func (d *debugInfo) addSplitUnits(file *Binary) {
	parts, err := packedParts(file.splitSections, layout{bigEndian: file.bigEndian})
	d.check(file.Name, err)
	for _, sections := range parts {
		for _, u := range d.readUnits(file, sections) {
			if u.splitID != 0 {
				d.splitUnits[u.splitID] = u
			}
		}
	}
}

// packedParts cuts the sections of a .dwp into those of each .dwo that went into it.
func packedParts(sections map[string][]byte, l layout) ([]map[string][]byte, error) {
	if len(sections["cu_index"]) == 0 {
		return []map[string][]byte{sections}, nil
	}
	c := cursor{section: "cu_index", data: sections["cu_index"], layout: l}
	names := map[uint64]string{1: "info", 3: "abbrev", 6: "str_offsets"}
	if gnuVersion := uint64(2); c.fixed(4) != gnuVersion {
		names[8] = "rnglists"
	}
	const slotSize, cellSize = 12, 4
	columns, units, slots := c.fixed(4), c.fixed(4), c.fixed(4)
	c.skip(slots * slotSize)
	kinds := c.at
	if columns == 0 || columns > uint64(len(c.data)) || units > uint64(len(c.data)) || !c.skip((1+2*units)*columns*cellSize) {
		c.fail(endsTooEarly)
		return nil, c.err
	}
	// A row of kinds is followed by the rows of offsets, and then by those of sizes.
	cell := func(row, column uint64) uint64 {
		c.at = kinds + (row*columns+column)*cellSize
		return c.fixed(cellSize)
	}
	var parts []map[string][]byte
	for row := range units {
		part := maps.Clone(sections)
		for column := range columns {
			if name, needed := names[cell(0, column)]; needed {
				offset, size := cell(1+row, column), cell(1+units+row, column)
				if offset+size > uint64(len(sections[name])) {
					c.fail("a unit lies outside its section")
					return nil, c.err
				}
				part[name] = sections[name][offset : offset+size]
			}
		}
		parts = append(parts, part)
	}
	return parts, nil
}
