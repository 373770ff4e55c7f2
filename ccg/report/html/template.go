package html

import (
	"cmp"
	"embed"
	"fmt"
	"html"
	"os"
	"regexp"
	"strings"
	"sync"

	"ccgview/ccg/internal/wording"
)

// The page writes reports too, and html/template would add 1 MB to it. So templates are only holes to fill.

//go:embed report.tmpl comparison.tmpl legend.html tokens.css drawing.css pictures.css report.css
var assets embed.FS

// longestText bounds one name or sentence.
const longestText = 2000

// markup is HTML that is safe as it stands. Anything else in a hole is text.
type markup string

// holes are the values for a template's ${names}. A hole stands only in text or
// in a quoted attribute, and never at the start of an address. A ${name:prose}
// stands only in text, and keeps a line from breaking at the hyphens of a flag.
type holes map[string]any

func asset(name string) string {
	text, err := assets.ReadFile(name)
	if err != nil {
		panic(err) // The names are constants, and the files are embedded.
	}
	return string(text)
}

// fragments are the parts of the .tmpl files, each after a comment with its name.
var fragments = sync.OnceValue(func() map[string]string {
	named := map[string]string{}
	for part := range strings.SplitSeq(asset("report.tmpl")+asset("comparison.tmpl"), "<!-- ") {
		name, body, _ := strings.Cut(part, " -->")
		named[name] = strings.TrimSpace(body)
	}
	return named
})

var flag = regexp.MustCompile(`(^|\s)(--?[A-Za-z]\S*)`)

func (w *htmlWriter) fill(fragment string, values holes) markup {
	template, found := fragments()[fragment]
	if !found {
		w.err = cmp.Or(w.err, fmt.Errorf("the report has no template %q", fragment))
	}
	return markup(os.Expand(template, func(hole string) string {
		name, isProse := strings.CutSuffix(hole, ":prose")
		if values[name] == nil {
			w.err = cmp.Or(w.err, fmt.Errorf("the report's template %q has no value for %q", fragment, name))
		}
		if safe, ok := values[name].(markup); ok {
			return string(safe)
		}
		text := html.EscapeString(wording.Printable(wording.WithoutFolders(fmt.Sprint(values[name])), longestText))
		if isProse {
			return flag.ReplaceAllString(text, `$1<span class="flag">$2</span>`)
		}
		return text
	}))
}

// each joins the markup of the items.
func each[Item any](items []Item, render func(Item) markup) markup {
	var all strings.Builder
	for _, item := range items {
		all.WriteString(string(render(item)))
	}
	return markup(all.String())
}

func (w *htmlWriter) head(title string) markup {
	css := asset("tokens.css") + asset("drawing.css") + asset("pictures.css") + asset("report.css")
	return w.fill("head", holes{"name": title, "css": markup(css)})
}
