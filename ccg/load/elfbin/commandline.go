package elfbin

import (
	"debug/elf"
	"regexp"
	"strings"
)

var usesPGO = regexp.MustCompile(` -fprofile-(instr-)?use\b`)

// readCommandLines reads those that -frecord-command-line has left.
func (b *Binary) readCommandLines(file *elf.File) error {
	section := file.Section(".GCC.command.line")
	if section == nil || section.Type == elf.SHT_NOBITS {
		return nil
	}
	lines, err := section.Data()
	b.HasPGO = usesPGO.Match(lines)
	for line := range strings.SplitSeq(string(lines), "\x00") {
		if strings.Contains(line, " -fmemory-profile-use=") {
			b.CommandLine = line
			break
		}
	}
	return err
}
