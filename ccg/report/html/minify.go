//go:build !js

package html

import (
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/svg"
)

func minified(page markup) (string, error) {
	minifier := minify.New()
	minifier.Add("text/html", &html.Minifier{KeepQuotes: true, KeepEndTags: true})
	minifier.AddFunc("text/css", css.Minify)
	minifier.AddFunc("image/svg+xml", svg.Minify)
	return minifier.String("text/html", string(page))
}
