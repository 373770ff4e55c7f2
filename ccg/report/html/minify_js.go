package html

// The minifier imports net/http, and would add 0.7 MB to the page and to every
// demo. So cmd/internal/bundle gives the page's engine its assets minified.
func minified(page markup) (string, error) { return string(page), nil }
