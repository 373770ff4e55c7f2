package main

import (
	"encoding/json"
	"fmt"
	"io"
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/svg"
)

const reportAssets = "ccg/report/html"

// minifier knows our files by their extensions too.
var minifier = func() *minify.M {
	m := minify.New()
	m.AddFunc(".css", css.Minify)
	m.AddFunc("image/svg+xml", svg.Minify)
	m.Add(".html", &html.Minifier{TemplateDelims: html.GoTemplateDelims})
	// A report's fragments are named by comments, and are put together in any order.
	fragments := &html.Minifier{TemplateDelims: [2]string{"${", "}"}, KeepComments: true, KeepQuotes: true, KeepEndTags: true}
	m.AddFunc(".tmpl", func(_ *minify.M, w io.Writer, r io.Reader, _ map[string]string) error {
		return fragments.Minify(minify.New(), w, r, nil)
	})
	return m
}()

func minifiedFile(path string) (string, error) {
	source, err := os.ReadFile(path)
	if err != nil {
		return "", err
	}
	return minifier.String(filepath.Ext(path), string(source))
}

// htmlImports lets a script import a file of HTML as its minified text.
var htmlImports = api.Plugin{Name: "html", Setup: func(build api.PluginBuild) {
	build.OnLoad(api.OnLoadOptions{Filter: `\.html$`}, func(file api.OnLoadArgs) (api.OnLoadResult, error) {
		text, err := minifiedFile(file.Path)
		return api.OnLoadResult{Contents: &text, Loader: api.LoaderText}, err
	})
}}

// minifiedAssets writes the reports' assets into dir, and a file for `go build -overlay` that puts them in place.
func minifiedAssets(dir string) (overlayPath string, err error) {
	entries, err := os.ReadDir(reportAssets)
	if err != nil {
		return "", err
	}
	replace := map[string]string{}
	for _, entry := range entries {
		if filepath.Ext(entry.Name()) == ".go" || entry.IsDir() {
			continue
		}
		asset, small := filepath.Join(reportAssets, entry.Name()), filepath.Join(dir, entry.Name())
		text, err := minifiedFile(asset)
		if err != nil {
			return "", fmt.Errorf("minifying %s: %w", asset, err)
		}
		if err := os.WriteFile(small, []byte(text), 0o600); err != nil {
			return "", err
		}
		replace[asset] = small
	}
	overlay, err := json.Marshal(map[string]any{"Replace": replace})
	if err != nil {
		return "", err
	}
	overlayPath = filepath.Join(dir, "overlay.json")
	return overlayPath, os.WriteFile(overlayPath, overlay, 0o600)
}
