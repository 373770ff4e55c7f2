package ir

import "regexp"

var (
	// opening is how the first statement of a module can begin.
	opening = regexp.MustCompile(`^(source_filename\s*=|target\s+(datalayout|triple)\s*=|module\s+asm\s|` +
		`(define|declare)\s[^@]*@|attributes\s+#|[@%$!]([-\w.$]+|"[^"\n]*")\s*=)`)
	banner = regexp.MustCompile(`^\s*; ModuleID = `)
)

// Sniff reports whether head is the start of IR text.
func Sniff(head []byte) bool {
	s := scanner{text: head}
	s.skipEmpty()
	if s.atEnd() {
		// LLVM's tests open with pages of comments.
		const pages = 4096
		return banner.Match(head) || len(head) > pages && head[0] == ';'
	}
	return opening.Match(head[s.pos:])
}
