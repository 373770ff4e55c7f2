package main

import (
	"github.com/spf13/cobra"
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/svg"
)

// writeReport minifies a report and writes it. The engine does not, as the minifier would add a sixth to the live page.
func writeReport(cmd *cobra.Command, path, report string) error {
	minifier := minify.New()
	minifier.Add("text/html", &html.Minifier{KeepQuotes: true, KeepEndTags: true})
	minifier.AddFunc("text/css", css.Minify)
	minifier.AddFunc("image/svg+xml", svg.Minify)
	small, err := minifier.Bytes("text/html", []byte(report))
	if err != nil {
		return err
	}
	return writeOutput(cmd, path, small)
}
