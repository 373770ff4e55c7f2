package elfbin

import (
	"debug/elf"
	"strings"
)

// hintedCommandLine is the first that -frecord-command-line has left of a file that was compiled with a profile.
func hintedCommandLine(file *elf.File) (string, error) {
	section := file.Section(".GCC.command.line")
	if section == nil || section.Type == elf.SHT_NOBITS {
		return "", nil
	}
	lines, err := section.Data()
	for line := range strings.SplitSeq(string(lines), "\x00") {
		if strings.Contains(line, " -fmemory-profile-use=") {
			return line, err
		}
	}
	return "", err
}
