package main

import (
	"bytes"
	_ "embed"
	"fmt"
	"io/fs"
	"maps"
	"os"
	"path"
	"path/filepath"
	"regexp"
	"slices"
	"strings"
)

// graphvizNotice covers what reaches us as WebAssembly, and Viz.js, whose
// package has no license file.
//
//go:embed graphviz.txt
var graphvizNotice string

const vizPackage = "@viz-js/viz"

// components gives the folder of each Go module and npm package.
type components map[string]string

// notices joins the licenses of all that is in the command or the page.
func notices() ([]byte, error) {
	bundled := components{}
	if err := bundled.addGo(); err != nil {
		return nil, err
	}
	if err := bundled.addNPM(); err != nil {
		return nil, err
	}

	var text bytes.Buffer
	section := func(title, body string) {
		fmt.Fprintf(&text, "\n%s\n%s\n\n%s\n", title, strings.Repeat("=", len(title)), strings.TrimSpace(body))
	}
	text.WriteString("ccgview and its page include the following software.\n")
	section("Graphviz and Viz.js", graphvizNotice)
	for _, name := range slices.Sorted(maps.Keys(bundled)) {
		licenses, err := licensesIn(os.DirFS(bundled[name]))
		if err != nil {
			return nil, fmt.Errorf("%s: %w", name, err)
		}
		section(name, licenses)
	}
	return text.Bytes(), nil
}

func (c components) addGo() error {
	root, err := outputOf(nil, "go", "env", "GOROOT")
	if err != nil {
		return err
	}
	c["Go"] = strings.TrimSpace(root)

	const format = `{{with .Module}}{{if not .Main}}{{.Path}} {{.Version}}:{{.Dir}}{{end}}{{end}}`
	for _, t := range append([]target{{"js", "wasm"}}, targets...) {
		program := commandPackage
		if t.os == "js" {
			program = "./wasm"
		}
		listed, err := outputOf(t.env(), "go", "list", "-deps", "-f", format, program)
		if err != nil {
			return err
		}
		for line := range strings.Lines(listed) {
			if name, folder, ok := strings.Cut(strings.TrimSpace(line), ":"); ok {
				c[name] = folder
			}
		}
	}
	return nil
}

func (c components) addNPM() error {
	listed, err := outputOf(nil, "npm", "--prefix", "web", "ls", "--omit=dev", "--all", "--parseable")
	if err != nil {
		return err
	}
	for line := range strings.Lines(listed) {
		folder := strings.TrimSpace(line)
		if _, name, ok := strings.Cut(filepath.ToSlash(folder), "/web/node_modules/"); ok && name != vizPackage {
			c[name] = folder
		}
	}
	return nil
}

// licenseFile also matches the licenses of code and fonts that a module took from elsewhere.
var licenseFile = regexp.MustCompile(`(?i)^((licen[cs]e|copying|notice)([.-]\w+)?|` +
	`licenses/ftl\.txt|font/gofont/ttfs/README|zstd/internal/xxhash/LICENSE\.txt)$`)

func licensesIn(folder fs.FS) (string, error) {
	var texts []string
	err := fs.WalkDir(folder, ".", func(name string, entry fs.DirEntry, err error) error {
		if err != nil || entry.IsDir() || !licenseFile.MatchString(name) || path.Ext(name) == ".go" {
			return err
		}
		text, err := fs.ReadFile(folder, name)
		texts = append(texts, string(text))
		return err
	})
	if err == nil && texts == nil {
		err = fmt.Errorf("it has no license file: %w", fs.ErrNotExist)
	}
	return strings.Join(texts, "\n"), err
}
