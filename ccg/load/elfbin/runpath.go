package elfbin

import (
	"debug/elf"
	"strings"
)

// runPath has the folders in which the file's shared libraries are looked for first.
func runPath(file *elf.File) (folders []string, err error) {
	for _, tag := range []elf.DynTag{elf.DT_RUNPATH, elf.DT_RPATH} {
		lists, err := file.DynString(tag)
		if err != nil {
			return nil, err
		}
		for _, list := range lists {
			folders = append(folders, strings.Split(list, ":")...)
		}
	}
	return folders, nil
}
