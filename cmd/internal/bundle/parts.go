package main

import (
	"encoding/json"
	"errors"
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"strings"

	"github.com/evanw/esbuild/pkg/api"

	"ccgview/ccg/view"
)

const examplesDir = "static/examples"

func style() (string, error) {
	sheet, err := bundle("static/css/page.css")
	if err != nil {
		return "", err
	}
	return minifier.String(".css", sheet)
}

func script() (string, error) { return bundle("web/src/main.tsx") }

func layoutWorker() (string, error) {
	code, err := bundle("web/src/workers/layout.worker.ts")
	if err != nil {
		return "", err
	}
	return packGzip([]byte(code))
}

// engineWorker starts with Go's support code, which must match the compiler.
func engineWorker() (string, error) {
	root, err := exec.Command("go", "env", "GOROOT").Output()
	if err != nil {
		return "", fmt.Errorf("go env GOROOT: %w", err)
	}
	support, err := bundle(filepath.Join(strings.TrimSpace(string(root)), "lib", "wasm", "wasm_exec.js"))
	if err != nil {
		return "", err
	}
	code, err := bundle("web/src/workers/engine.worker.ts")
	return support + code, err
}

func engine() (module string, err error) {
	dir, err := os.MkdirTemp("", "ccgview-bundle")
	if err != nil {
		return "", err
	}
	defer func() { err = errors.Join(err, os.RemoveAll(dir)) }()

	output := filepath.Join(dir, "engine.wasm")
	build := exec.Command("go", "build", "-trimpath", "-buildvcs=false", "-ldflags=-s -w", "-o", output, "./wasm")
	build.Env = append(os.Environ(), "GOOS=js", "GOARCH=wasm")
	build.Stderr = os.Stderr
	if err := build.Run(); err != nil {
		return "", fmt.Errorf("compiling wasm/: %w", err)
	}
	rewrite := exec.Command("go", "run", "./cmd/internal/reloop", output)
	rewrite.Stderr = os.Stderr
	if err := rewrite.Run(); err != nil {
		return "", fmt.Errorf("rewriting the engine: %w", err)
	}
	wasm, err := os.ReadFile(output)
	if err != nil {
		return "", err
	}
	return packZstd(wasm)
}

// examples is the manifest, with each file's name replaced by its name and content.
func examples() (string, error) {
	type file struct {
		Name string `json:"name"`
		Data []byte `json:"data"`
	}
	var manifest []struct {
		ID           string            `json:"id"`
		Title        string            `json:"title"`
		About        string            `json:"about"`
		Files        []string          `json:"files,omitempty"`
		Inputs       []file            `json:"inputs"`
		SourceFolder string            `json:"sourceFolder,omitempty"`
		Sources      []view.SourceFile `json:"sources,omitempty"`
	}
	source, err := os.ReadFile(filepath.Join(examplesDir, "manifest.json"))
	if err != nil {
		return "", err
	}
	if err := json.Unmarshal(source, &manifest); err != nil {
		return "", fmt.Errorf("the examples' manifest: %w", err)
	}
	for i := range manifest {
		example := &manifest[i]
		for _, path := range example.Files {
			data, err := os.ReadFile(filepath.Join(examplesDir, path))
			if err != nil {
				return "", err
			}
			example.Inputs = append(example.Inputs, file{filepath.Base(path), data})
		}
		if example.SourceFolder != "" {
			if example.Sources, err = sourcesIn(filepath.Join(examplesDir, example.SourceFolder)); err != nil {
				return "", err
			}
		}
		example.Files, example.SourceFolder = nil, ""
	}
	text, err := json.Marshal(manifest)
	return string(text), err
}

func sourcesIn(folder string) (sources []view.SourceFile, err error) {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		text, readErr := os.ReadFile(filepath.Join(folder, entry.Name()))
		sources, err = append(sources, view.SourceFile{Name: entry.Name(), Text: string(text)}), errors.Join(err, readErr)
	}
	return sources, err
}

// bundle minifies a script or a style sheet together with all that it imports.
func bundle(entry string) (string, error) {
	result := api.Build(api.BuildOptions{
		EntryPoints:       []string{entry},
		Bundle:            true,
		Format:            api.FormatIIFE,
		Target:            api.ES2023,
		Plugins:           []api.Plugin{htmlImports},
		MinifyWhitespace:  true,
		MinifyIdentifiers: true,
		MinifySyntax:      true,
		Charset:           api.CharsetUTF8,
		LogLevel:          api.LogLevelError,
	})
	if len(result.Errors) > 0 {
		return "", fmt.Errorf("%s does not build. If a package is missing, run `npm ci` in web", entry)
	}
	return string(result.OutputFiles[0].Contents), nil
}
