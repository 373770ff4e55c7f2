package wording

import (
	"regexp"
	"strings"
)

var (
	// Where a path has a clear end it may hold anything, such as blanks and brackets. A name that was cut has no end.
	unnamedType = regexp.MustCompile(`(?s)(\((?:lambda|unnamed|anonymous)(?: \w+)? at )(.*?)(:\d+(?::\d+)?\)|$)`)
	quotedPath  = regexp.MustCompile(`"(?:[A-Za-z]:)?[/\\][^"]*[/\\]([^"]*")`)
	barePath    = regexp.MustCompile(`(^|[\s("'=;])(?:[A-Za-z]:|\\)?[/\\](?:[^\s/\\<>"]+[/\\])+`)
)

// WithoutFolders cuts every path in a text down to its last name. Debug info
// has them even in names, as in "(lambda at /src/app.cpp:3:4)".
func WithoutFolders(text string) string {
	if !strings.ContainsAny(text, `/\`) {
		return text
	}
	text = unnamedType.ReplaceAllStringFunc(text, func(match string) string {
		parts := unnamedType.FindStringSubmatch(match)
		start, path, end := parts[1], parts[2], parts[3]
		if end == "" {
			return start + "…"
		}
		return start + FileName(path) + end
	})
	return barePath.ReplaceAllString(quotedPath.ReplaceAllString(text, `"$1`), "$1")
}
