//go:build !gc || go1.27 || eager

package lazy

import "sync"

// Postponed says whether go-graphviz waits for Init.
const Postponed = false

// Init gives the program its temporary folder back, once go-graphviz has initialized itself.
var Init = sync.OnceFunc(useOwnCache())
