package main

import (
	"os"
	"path/filepath"

	"github.com/evanw/esbuild/pkg/api"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/svg"
)

// minifier knows our files by their extensions too.
var minifier = func() *minify.M {
	m := minify.New()
	m.AddFunc(".css", css.Minify)
	m.AddFunc("image/svg+xml", svg.Minify)
	m.Add(".html", &html.Minifier{TemplateDelims: html.GoTemplateDelims})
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
