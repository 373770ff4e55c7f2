package html

import (
	"github.com/tdewolff/minify/v2"
	"github.com/tdewolff/minify/v2/css"
	"github.com/tdewolff/minify/v2/html"
	"github.com/tdewolff/minify/v2/svg"
)

// finish minifies the whole report, unless a part of it has failed.
func (w *htmlWriter) finish(page markup) (string, error) {
	if w.err != nil {
		return "", w.err
	}
	minifier := minify.New()
	minifier.Add("text/html", &html.Minifier{KeepQuotes: true, KeepEndTags: true})
	minifier.AddFunc("text/css", css.Minify)
	minifier.AddFunc("image/svg+xml", svg.Minify)
	return minifier.String("text/html", string(page))
}
