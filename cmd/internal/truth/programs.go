package truth

import (
	"embed"
	"io/fs"
	"os"
	"path/filepath"
)

// programs has a folder for each situation. The first line of each main.cpp says what it shows.
//
//go:embed programs
var programs embed.FS

// Names lists the small programs.
func Names() (names []string) {
	entries, _ := programs.ReadDir("programs") // it is embedded
	for _, entry := range entries {
		if entry.IsDir() {
			names = append(names, entry.Name())
		}
	}
	return names
}

// Named writes the small programs into dir, and returns one of them.
func Named(dir, name string) (Program, error) {
	all, _ := fs.Sub(programs, "programs") // the name is valid
	if err := os.CopyFS(dir, all); err != nil {
		return Program{}, err
	}
	sources, err := filepath.Glob(filepath.Join(dir, name, "*.cpp"))
	program := Program{Name: name, Sources: sources, Density: 0.05}
	switch name {
	case "json":
		program.Lifetime, program.Density = 1, 50
	case "tail-calls":
		program.ProfileFlags = []string{"-foptimize-sibling-calls"}
	}
	return program, err
}
