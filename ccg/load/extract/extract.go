// Package extract stores what was read from a user's files, and nothing else of
// them, so that a demo page can carry it.
//
// A file is gzip around a magic string, a version and the fields of [Data] in
// the order of layout.go. docs/inputs.md describes the encoding.
package extract

import (
	"bytes"
	"compress/gzip"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"slices"

	"ccgview/ccg"
	"ccgview/ccg/built"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/link"
	"ccgview/ccg/profile"
)

const (
	magic   = "\x00ccgview extract\n"
	version = 3

	nextRemake = "Make it again from the original files."
)

// Data is the content of an extract. It has a Program, a Profile or both.
type Data struct {
	Files             []File
	Program           *ccg.Program
	Profile           *profile.Profile
	Build             *built.Program
	Plan              *built.Listed
	Symbols           profile.Symbols
	Notes, QuietNotes []string
	Flags             []string
	Outlook           *link.Outlook
}

// File describes one of the files that the data came from.
type File struct {
	Name, Format string
	Size         int64
}

// Write writes a compressed extract. Of every path, it keeps only the last part, and whether it is a library's.
func Write(w io.Writer, d *Data) error {
	c := &coder{version: version, data: []byte(magic), indexOf: map[string]int{}}
	c.data = binary.AppendUvarint(c.data, version)
	c.extract(d)
	compressed := gzip.NewWriter(w)
	_, err := compressed.Write(c.data)
	return errors.Join(err, compressed.Close())
}

// Sniff reports whether head is the start of a decompressed extract.
func Sniff(head []byte) bool { return bytes.HasPrefix(head, []byte(magic)) }

// Read decodes and validates a decompressed extract. Its errors are of type [*fault.Error].
func Read(data []byte) (*Data, error) {
	if !Sniff(data) {
		return nil, fault.AtByte(0, "this is not an extract", nextRemake)
	}
	c := &coder{reading: true, data: data, pos: len(magic)}
	if c.version = c.next(); (c.version < 1 || c.version > version) && c.err == nil {
		return nil, fault.AtByte(int64(len(magic)),
			fmt.Sprintf("the extract has version %d, and this ccgview reads versions 1 to %d", c.version, version),
			"Open it with the ccgview that wrote it, or make it again from the original files.")
	}
	d := &Data{}
	c.extract(d)
	if c.pos < len(data) {
		c.fail("there is more after the end of the extract")
	}
	if c.err != nil {
		return nil, c.err
	}
	if err := d.validate(); err != nil {
		return nil, &fault.Error{Problem: "the extract is damaged: " + err.Error(), Next: nextRemake}
	}
	if c.version == 1 {
		migrateFrom1(d)
	}
	return d, nil
}

func (d *Data) validate() error {
	if d.Program == nil && d.Profile == nil {
		return errors.New("it has neither a program nor a profile")
	}
	if d.Program != nil {
		if err := validateProgram(d.Program); err != nil {
			return err
		}
	}
	if d.Build != nil && d.Profile == nil || d.Plan != nil && d.Program == nil {
		return errors.New("it has a build without its profile, or a plan without its program")
	}
	if d.Build != nil {
		if err := d.Build.Validate(); err != nil {
			return err
		}
	}
	if d.Plan != nil {
		if _, err := d.Plan.Plan(d.Program); err != nil {
			return err
		}
	}
	if d.Profile != nil {
		var problem *fault.Error
		if errors.As(d.Profile.Validate(), &problem) {
			return errors.New(problem.Problem)
		}
	}
	return nil
}

func validateProgram(p *ccg.Program) error {
	if p.Origin > ccg.FromSummaries {
		return errors.New("its program is of an unknown origin")
	}
	for i, f := range p.Functions {
		if p.Origin == ccg.FromSummaries && len(f.AliasGUIDs) != len(f.Aliases) {
			return fmt.Errorf("function %d has an alias without a GUID", i)
		}
	}
	if len(slices.Compact(slices.Sorted(slices.Values(p.StackIDs)))) < len(p.StackIDs) {
		return errors.New("a stack id is listed twice")
	}
	return p.Validate()
}
