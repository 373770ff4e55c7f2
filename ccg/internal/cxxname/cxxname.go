// Package cxxname makes C++ symbols readable, and tells a library's from the user's.
package cxxname

import (
	"slices"
	"strconv"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"ccgview/ccg/internal/wording"
)

const (
	// The demangler recurses about once per character, and a browser's stack is small.
	longestDemangled = 2048
	// Substitutions can make a name grow exponentially: stop at 2^14 bytes.
	demangledLengthLog = 14
	longestShortName   = 64
	cloneSuffix        = ".memprof."
)

// Demangle returns the full C++ name of a symbol, followed by any suffix such
// as ".memprof.1". A symbol that cannot be demangled is returned as it is.
func Demangle(symbol string) string {
	mangled, suffix := cutSuffix(symbol)
	if len(mangled) > longestDemangled {
		return symbol
	}
	name, err := demangle.ToString(mangled, demangle.LLVMStyle, demangle.MaxLength(demangledLengthLog))
	if err != nil {
		return symbol
	}
	return strings.ToValidUTF8(name, "") + suffix
}

// Short returns a symbol as an engineer would write it: the function with
// its class or namespace, without arguments. It keeps ".memprof.N" and drops
// other suffixes. The result is printable, and at most 64 characters before the suffix.
func Short(symbol string) string {
	symbol = wording.WithoutFolders(symbol)
	name, copyNumber := symbol, ""
	if at := strings.LastIndex(symbol, cloneSuffix); at > 0 {
		if _, err := strconv.ParseUint(symbol[at+len(cloneSuffix):], 10, 31); err == nil {
			name, copyNumber = symbol[:at], symbol[at:]
		}
	}
	for _, suffix := range []string{".llvm.", ".__uniq.", ".part.", ".guid."} {
		if at := strings.Index(name, suffix); at > 0 {
			name = name[:at]
		}
	}
	if path := scopes(name); len(path) > 0 {
		name = strings.Join(lastScopes(path), "::")
	}
	return wording.Printable(name, longestShortName) + copyNumber
}

// cutSuffix splits a mangled name at its first dot. Compilers append suffixes there.
func cutSuffix(symbol string) (mangled, suffix string) {
	if dot := strings.IndexByte(symbol, '.'); dot > 0 {
		return symbol[:dot], symbol[dot:]
	}
	return symbol, ""
}

// scopes lists the namespaces and classes around a mangled function, and last
// its own name. It is empty for a name that is not mangled.
func scopes(symbol string) []string {
	mangled, _ := cutSuffix(symbol)
	if !strings.HasPrefix(mangled, "_Z") {
		return nil
	}
	if tree := parse(mangled, demangle.NoParams); tree != nil {
		return appendScopes(nil, tree)
	}
	return leadingScopes(mangled)
}

// parse returns nil for a symbol that is not mangled, or is too long.
func parse(symbol string, options ...demangle.Option) demangle.AST {
	mangled, _ := cutSuffix(symbol)
	if len(mangled) > longestDemangled {
		return nil
	}
	if tree, err := demangle.ToAST(mangled, append(options, demangle.NoABITags)...); err == nil {
		return tree
	}
	return nil
}

const lambda = "lambda"

func appendScopes(path []string, tree demangle.AST) []string {
	switch node := tree.(type) {
	case *demangle.Qualified:
		return appendScopes(appendScopes(path, node.Scope), node.Name)
	case *demangle.Typed:
		return appendScopes(path, node.Name)
	case *demangle.Template:
		return appendScopes(path, node.Name)
	case *demangle.MethodWithQualifiers:
		return appendScopes(path, node.Method)
	case *demangle.Special:
		return appendScopes(path, node.Val)
	case *demangle.Closure:
		return append(path, lambda)
	}
	name := demangle.ASTToString(tree, demangle.NoTemplateParams, demangle.NoEnclosingParams, demangle.MaxLength(8))
	switch {
	case name == "(anonymous namespace)", name == "__cxx11", name == "__1":
		return path
	case strings.HasPrefix(name, "$_"): // Clang's name for a lambda in a function that is not inline.
		name = lambda
	case strings.HasSuffix(name, "basic_string"):
		name = strings.Replace(name, "basic_", "", 1)
	}
	return append(path, name)
}

// leadingScopes reads the identifiers at the start of a name that is too long
// or too strange for the demangler.
func leadingScopes(mangled string) []string {
	var path []string
	rest := strings.TrimLeft(mangled[len("_Z"):], "NKL")
	if after, ok := strings.CutPrefix(rest, "St"); ok {
		path, rest = append(path, "std"), after
	}
	for {
		name := strings.TrimLeft(rest, "0123456789")
		length, err := strconv.Atoi(rest[:len(rest)-len(name)])
		if err != nil || length == 0 || length > len(name) {
			return path
		}
		path, rest = append(path, name[:length]), name[length:]
	}
}

// lastScopes keeps a function and its class. A lambda is named after the function around it.
func lastScopes(path []string) []string {
	first := slices.Index(path, lambda)
	if first < 0 {
		return path[max(0, len(path)-2):]
	}
	short := path[max(0, first-2) : first+1 : first+1]
	if last := path[len(path)-1]; last != "operator()" && last != lambda && !strings.Contains(last, "$_") {
		short = append(short, last)
	}
	return short
}
