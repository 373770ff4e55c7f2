// Package static holds the live page: its HTML shell and style sheets and,
// once cmd/internal/bundle has run, the built page as one self-contained file.
package static

import (
	"bytes"
	"embed"
	"encoding/json"
	"errors"
	"fmt"

	"ccgview/ccg/view"
)

//go:embed all:built
var built embed.FS

// ErrNotBuilt is returned by a binary that was built without the page.
var ErrNotBuilt = errors.New("this ccgview was built without the live page. " +
	"Run `make install` in a clone of the repository, or use a release archive")

// File is an input that is built into the page.
type File struct {
	Name string `json:"name"`
	Data []byte `json:"data"`
}

// Preload is what the page opens on. The zero value gives the empty page.
type Preload struct {
	Files []File `json:"files,omitempty"`
	// Other are the files of the old side of a comparison.
	Other []File `json:"other,omitempty"`
	// Sources have only the lines that the page can show.
	Sources []view.SourceFile `json:"sources,omitempty"`
	// Options are engine settings by name, and Assume the obstacles to take as
	// resolved. A link to the page brings its own.
	Options map[string]any `json:"options,omitempty"`
	Assume  []string       `json:"assume,omitempty"`
}

// Page returns the live page with the preload built in, or [ErrNotBuilt].
// The page carries its own content security policy and makes no request.
func Page(preload Preload) ([]byte, error) {
	page, err := built.ReadFile("built/page.html")
	if err != nil {
		return nil, ErrNotBuilt
	}
	return withPreload(page, preload)
}

// preloadTag opens the shell's empty data block, as the minifier writes it.
const preloadTag = `<script type=application/json id=preload>`

func withPreload(page []byte, preload Preload) ([]byte, error) {
	before, after, found := bytes.Cut(page, []byte(preloadTag))
	if !found {
		return nil, errors.New("the built page has no place for inputs. Run `make build` again")
	}
	// Marshal escapes "<", so no name can close the block.
	data, err := json.Marshal(preload)
	if err != nil {
		return nil, fmt.Errorf("building inputs into the page: %w", err)
	}
	return bytes.Join([][]byte{before, []byte(preloadTag), data, after}, nil), nil
}
