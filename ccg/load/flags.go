package load

import (
	"cmp"
	"io"
	"slices"
	"strconv"
	"strings"
)

// The files that ccgview tune writes. A response file may be empty, so it is known by its name.
const (
	TunedProfile = "tuned.memprofdata"
	CompileFlags = "compile.flags"
	LinkFlags    = "link.flags"
)

var flagFormats = map[string]*format{
	CompileFlags: {name: "compile flags", read: readFlagFile},
	LinkFlags:    {name: "link flags", read: readFlagFile},
}

// readFlagFile keeps the options, by LLVM's own names. Paths are of no use here, and private.
func readFlagFile(p *part, s *source, _ Options) error {
	text, err := io.ReadAll(io.LimitReader(s.text(), headSize))
	for word := range strings.FieldsSeq(string(text)) {
		if word = strings.TrimPrefix(word, "-Wl,-mllvm,"); strings.HasPrefix(word, "-") && !strings.ContainsAny(word, `/\`) {
			p.flags = append(p.flags, word)
		}
	}
	return err
}

// withFlagFiles adds those that lie beside a tuned profile, since nothing else shows the flags of a link.
func withFlagFiles(files []File) []File {
	at := slices.IndexFunc(files, func(f File) bool { return baseName(f.Name) == TunedProfile && f.near != nil })
	for _, name := range []string{CompileFlags, LinkFlags} {
		if at < 0 || slices.ContainsFunc(files, func(f File) bool { return baseName(f.Name) == name }) {
			continue
		}
		if file, found := files[at].near(name); found {
			file.InFolder = true
			files = append(files, file)
		}
	}
	return files
}

func (r *resolver) readFlags() error {
	for _, p := range r.parts {
		if r.Flags = append(r.Flags, p.flags...); p.extract != nil {
			r.Flags = append(r.Flags, p.extract.Flags...)
		}
		if p.Name == LinkFlags && len(p.flags) > 0 {
			r.quietNote("The link is taken to have the flags in %s.", p.Name)
		}
	}
	for _, flag := range slices.Backward(r.Flags) {
		if value, is := strings.CutPrefix(flag, "-import-instr-limit="); is {
			limit, _ := strconv.ParseUint(value, 10, 32) // The linker refuses a bad one.
			r.ImportLimit = cmp.Or(r.ImportLimit, uint32(limit))
		}
	}
	return nil
}
