package load

import (
	"cmp"
	"slices"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/flags"
	"ccgview/ccg/recipe"
)

// The files that ccgview tune writes. A response file may be empty, so it is known by its name.
const (
	TunedProfile = recipe.ProfileName
	CompileFlags = "compile.flags"
	LinkFlags    = "link.flags"
)

var flagFormats = map[string]*format{
	CompileFlags:      flagFormat("compile flags", func(text string) (*flags.File, error) { return flags.Read(text, flags.Compile) }),
	LinkFlags:         flagFormat("link flags", func(text string) (*flags.File, error) { return flags.Read(text, flags.Link) }),
	recipe.ConfigName: flagFormat("clang configuration", flags.ReadConfig),
}

func flagFormat(name string, read func(text string) (*flags.File, error)) *format {
	return &format{name: name, read: func(p *part, s *source, _ Options) error {
		text, err := readAll(s.text())
		if err == nil {
			p.flags, err = read(string(text))
		}
		return err
	}}
}

// withFlagFiles adds those that lie beside a tuned profile, since nothing else shows the flags of a link.
func withFlagFiles(files []File) []File {
	at := slices.IndexFunc(files, func(f File) bool { return baseName(f.Name) == TunedProfile && f.near != nil })
	for _, name := range []string{CompileFlags, LinkFlags, recipe.ConfigName} {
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
		if p.extract != nil {
			r.Flags = append(r.Flags, p.extract.Flags...)
		}
	}
	// Later options win. A configuration is complete, and a program knows best how it was built.
	isConfig := func(p *part) bool { return p.Name == recipe.ConfigName }
	files := r.parts.those(func(p *part) bool { return p.flags != nil })
	for _, p := range slices.Concat(files.those(func(p *part) bool { return !isConfig(p) }), files.those(isConfig)) {
		r.addFlags(p)
	}
	if built := r.parts.those(func(p *part) bool { return p.isBinary() && p.binary.CommandLine != "" }); len(built) > 0 {
		r.Flags = append(r.Flags, flags.ReadRecorded(built[0].binary.CommandLine)...)
	}
	if limit, isGiven := flags.Value(r.Flags, "import-instr-limit").(float64); isGiven {
		// 0 would stand for the default, and no function with a call is as short as 1.
		r.ImportLimit = cmp.Or(r.ImportLimit, max(uint32(limit), 1))
	}
	return r.checkHintsOn()
}

func (r *resolver) addFlags(p *part) {
	options := p.flags.Options
	if len(r.indexFiles) > 0 {
		options = slices.Concat(p.flags.ForBackends, options)
	} else if len(p.flags.ForBackends) > 0 {
		r.note("%s has %s only after a plain -mllvm, which clang does not pass to the linker. Write -Wl,-mllvm, before each.",
			p.Name, listed(p.flags.ForBackends))
	}
	for _, nested := range p.flags.Nested {
		r.note("%s includes @%s, which is not read. Copy its flags into %[1]s.", p.Name, baseName(nested))
	}
	if p.Name == LinkFlags && len(options) > 0 {
		r.quietNote("The link is taken to have the flags in %s.", p.Name)
	}
	r.Flags = append(r.Flags, options...)
}

// checkHintsOn refuses to predict a link that is told to give no hints, or to clone nothing.
func (r *resolver) checkHintsOn() error {
	if slices.ContainsFunc(r.parts, func(p *part) bool { return p.built || p.isBinary() && !isInstrumented(p) }) {
		return nil
	}
	for _, p := range r.parts.those(func(p *part) bool { return p.Name == LinkFlags && p.flags != nil }) {
		for _, off := range []string{
			"-O0", "-enable-memprof-context-disambiguation=false", "-supports-hot-cold-new=false", "-optimize-hot-cold-new=false",
		} {
			if slices.Contains(p.flags.Options, off) {
				return &fault.Error{
					File:    p.path,
					Problem: "with " + off + " the link does not apply MemProf's plan, so there is nothing to predict",
					Next:    "Take that option out, or add the linked program to see what it has.",
				}
			}
		}
	}
	return nil
}
