package load

import (
	"bytes"
	"errors"
	"fmt"
	"io"
	"slices"

	"ccgview/ccg/internal/cores"
	"ccgview/ccg/load/archive"
	"ccgview/ccg/load/bitcode"
	"ccgview/ccg/load/code"
	"ccgview/ccg/load/elfbin"
	"ccgview/ccg/load/extract"
	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/flags"
	"ccgview/ccg/load/indexed"
	"ccgview/ccg/load/ir"
	"ccgview/ccg/load/machine"
	"ccgview/ccg/load/names"
	"ccgview/ccg/load/profyaml"
	"ccgview/ccg/load/raw"
	"ccgview/ccg/load/summary"
	"ccgview/ccg/load/summarytext"
	"ccgview/ccg/profile"
)

// content is what a reader found in a file. Which fields are set depends on the format.
type content struct {
	module    *code.Module
	summaries []*summary.Module
	profile   *profile.Profile
	symbols   profile.Symbols
	raw       *raw.Profile
	binary    *elfbin.Binary
	extract   *extract.Data
	// index is the whole of a file that is named as a backend's index.
	index []byte
	// hinted says that the binary has clones or passes hints.
	hinted bool
	flags  *flags.File
}

// format is one kind of file that can be read.
type format struct {
	name  string
	sniff func(head []byte) bool
	// read may make the name of the format more exact.
	read func(*part, *source, Options) error
	// unmarked formats have nothing to be sure by, so other files can pass for them.
	unmarked bool
}

var binaryFormats = []format{
	{name: "raw profile", sniff: raw.Sniff, read: readRaw},
	{name: "ELF binary", sniff: elfbin.Sniff, read: readBinary},
	{name: "indexed profile", sniff: indexed.Sniff, read: readIndexed},
	{name: "ThinLTO object", sniff: bitcode.Sniff, read: readBitcode},
	{name: "archive", sniff: archive.Sniff, read: readArchive},
	{name: "extract", sniff: extract.Sniff, read: readExtract},
}

// textFormats are tried in order.
var textFormats = []format{
	{name: "YAML profile", sniff: profyaml.Sniff, read: readYAML},
	{name: "summary text", sniff: summarytext.Sniff, read: readSummaryText},
	{name: "LLVM IR", sniff: ir.Sniff, read: readIR},
	{name: "names", sniff: names.Sniff, read: readNames, unmarked: true},
}

func readFile(file File, o Options, progress func(offset int64)) (*part, error) {
	s, err := openSource(file, progress)
	if err != nil {
		return nil, err
	}
	f, unknown := recognize(s.head)
	if named := flagFormats[baseName(file.Name)]; named != nil {
		f = named
	} else if unknown != nil {
		return nil, unknown
	}
	p := &part{
		FileInfo: FileInfo{Name: baseName(file.Name), Format: f.name, Size: file.Size},
		path:     file.Name, data: file.Data, near: file.near,
		inFolder: file.InFolder, built: file.Built, compared: file.Compared,
	}
	err = f.read(p, s, o)
	p.plainSize = s.size
	var problem *fault.Error
	switch {
	case s.err != nil:
		return nil, s.err
	case f.unmarked && errors.As(err, &problem):
		return nil, &unknownFormat{problem}
	}
	return p, err
}

func recognize(head []byte) (*format, *unknownFormat) {
	if i := slices.IndexFunc(binaryFormats, func(f format) bool { return f.sniff(head) }); i >= 0 {
		return &binaryFormats[i], nil
	}
	text, _ := io.ReadAll(asText(bytes.NewReader(head))) // the decoders replace what they cannot decode
	if mangled := describeMangled(text); mangled != nil {
		return nil, mangled
	}
	if i := slices.IndexFunc(textFormats, func(f format) bool { return f.sniff(text) }); i >= 0 {
		return &textFormats[i], nil
	}
	return nil, describeUnknown(head, text)
}

func readRaw(p *part, s *source, _ Options) (err error) {
	if p.raw, err = raw.Read(s.stream()); err == nil {
		p.Format += fmt.Sprintf(", version %d", p.raw.Version)
	}
	return err
}

func readBinary(p *part, s *source, _ Options) error {
	data, err := s.whole()
	if err != nil {
		return err
	}
	if err := p.takeObject(data, s.size); err != nil || p.isCode() {
		return err
	}
	if p.binary, err = elfbin.Open(p.Name, data, s.size); err == nil && !p.isBinary() {
		p.Format = "split debug info"
	}
	p.hinted = err == nil && machine.IsBuilt(p.binary)
	return err
}

func readIndexed(p *part, s *source, _ Options) (err error) {
	var version int
	p.profile, version, err = indexed.Read(s.stream())
	p.Format += fmt.Sprintf(", version %d", version)
	return err
}

func readYAML(p *part, s *source, _ Options) (err error) {
	p.profile, p.symbols, err = profyaml.Read(s.text())
	return err
}

func readArchive(p *part, s *source, _ Options) error {
	data, err := s.whole()
	if err != nil {
		return err
	}
	members, err := archive.Members(data, s.size)
	if err != nil {
		return err
	}
	jobs := make([]func() (*summary.Module, error), len(members))
	for i, member := range members {
		section, err := openMember(member, data, s.file)
		if err != nil {
			return err
		}
		jobs[i] = func() (*summary.Module, error) { return readObject(section, section.Size()) }
	}
	defer cores.RunAhead(jobs)()
	for i, member := range members {
		module, err := jobs[i]()
		if err != nil {
			return inFile(memberPath(p.path, member.Name), err)
		}
		if module != nil {
			module.Path, module.Lazy = member.Name, true
			p.summaries = append(p.summaries, module)
		}
		s.progress(min(member.Offset, s.file.Size))
	}
	if len(p.summaries) == 0 {
		return &unknownFormat{&fault.Error{Problem: "the archive holds no LLVM bitcode", Next: "Compile its members with -flto=thin."}}
	}
	return nil
}

func memberPath(archive, member string) string { return archive + "(" + baseName(member) + ")" }

func readExtract(p *part, s *source, _ Options) error {
	data, err := readAll(s.stream())
	if err != nil {
		return err
	}
	if p.extract, err = extract.Read(data); err == nil {
		p.profile, p.symbols = p.extract.Profile, p.extract.Symbols
	}
	return err
}

func readSummaryText(p *part, s *source, _ Options) (err error) {
	p.summaries, err = summarytext.Read(s.text())
	return err
}

func readIR(p *part, s *source, o Options) (err error) {
	p.module, err = ir.Read(s.text(), ir.Options{CallText: o.CallText})
	return err
}

func readNames(p *part, s *source, _ Options) (err error) {
	p.symbols, err = names.Read(s.text())
	return err
}
