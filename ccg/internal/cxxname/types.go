package cxxname

import (
	"cmp"
	"slices"
	"strings"

	"github.com/ianlancetaylor/demangle"

	"ccgview/ccg/internal/wording"
)

var (
	// The first template argument of these is the type that they allocate.
	allocators = []string{"__new_allocator", "new_allocator", "allocator", "allocator_traits", "make_unique", "__libcpp_allocate"}
	// These only wrap their first argument.
	wrappers = []string{"allocator", "_Sp_counted_ptr_inplace", "__shared_ptr_emplace"}
	// nodeWords are for the types that libstdc++ and libc++ keep to themselves.
	nodeWords = map[string]string{
		"_Rb_tree_node": "tree nodes", "__tree_node": "tree nodes", "_Hash_node": "hash nodes", "__hash_node": "hash nodes",
		"_List_node": "list nodes", "__list_node": "list nodes", "_Hash_node_base*": "hash buckets",
	}
)

// Allocated names in short the type that a function of the standard allocator allocates. It is empty for any other.
func Allocated(symbol string) string {
	if !strings.Contains(symbol, "allocat") && !strings.Contains(symbol, "make_unique") {
		return ""
	}
	tree := parse(symbol, demangle.NoParams)
	allocated := firstArgument(tree, allocators)
	if member, ok := tree.(*demangle.Qualified); ok {
		allocated = firstArgument(member.Scope, allocators)
	}
	if allocated == nil {
		return ""
	}
	name := typeName(allocated)
	return cmp.Or(nodeWords[name], wording.Printable(name, longestShortName))
}

// firstArgument is nil unless the tree is an instance of one of the templates.
func firstArgument(tree demangle.AST, templates []string) demangle.AST {
	instance, ok := tree.(*demangle.Template)
	if !ok || len(instance.Args) == 0 || !slices.Contains(templates, lastScope(instance.Name)) {
		return nil
	}
	return instance.Args[0]
}

func typeName(tree demangle.AST) string {
	if wrapped := firstArgument(tree, wrappers); wrapped != nil {
		return typeName(wrapped)
	}
	switch node := tree.(type) {
	case *demangle.PointerType:
		return typeName(node.Base) + "*"
	case *demangle.TypeWithQualifiers:
		return typeName(node.Base)
	}
	return lastScope(tree)
}

func lastScope(tree demangle.AST) string {
	path := appendScopes([]string{""}, tree)
	return path[len(path)-1]
}

// Parameters is a function's list of them in short, such as "(string, int)". It is empty if the symbol has none.
func Parameters(symbol string) string {
	typed, ok := parse(symbol).(*demangle.Typed)
	if !ok {
		return ""
	}
	signature, qualifier := typed.Type, ""
	if method, ok := signature.(*demangle.MethodWithQualifiers); ok {
		signature = method.Method
		if method.Qualifiers != nil {
			qualifier = " const"
		}
	}
	function, ok := signature.(*demangle.FunctionType)
	if !ok {
		return ""
	}
	return wording.Printable("("+typeNames(function.Args)+")"+qualifier, longestShortName)
}

// TemplateArguments are those of a function's class and then its own, in short.
func TemplateArguments(symbol string) (names []string) {
	for _, argument := range templateArguments(parse(symbol, demangle.NoParams)) {
		names = append(names, wording.Printable(typeName(argument), longestShortName))
	}
	return names
}

func templateArguments(tree demangle.AST) []demangle.AST {
	switch node := tree.(type) {
	case *demangle.Template:
		return slices.Concat(templateArguments(node.Name), node.Args)
	case *demangle.Qualified:
		return templateArguments(node.Scope)
	}
	return nil
}

func typeNames(types []demangle.AST) string {
	var names []string
	for _, tree := range types {
		switch node := tree.(type) {
		case *demangle.ReferenceType:
			names = append(names, typeName(node.Base)+"&")
		case *demangle.RvalueReferenceType:
			names = append(names, typeName(node.Base)+"&&")
		default:
			names = append(names, typeName(tree))
		}
	}
	return strings.Join(names, ", ")
}
