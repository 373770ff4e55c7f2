package cxxname

import (
	"slices"
	"strings"

	"ccgview/ccg/internal/wording"
)

// libraryFolder stands for the folders of a library's file where paths are left out.
const libraryFolder = "<library>/"

var (
	libraryScopes = []string{"std", "__gnu_cxx", "__cxxabiv1", "absl", "boost"}
	libraryNames  = []string{"operator new", "__libc_", "__memprof", "__interceptor_", "__cxa_"}
	// These are the system's and the compiler's headers, and what package managers install.
	libraryFolders = []string{
		libraryFolder, "/usr/include/", "/usr/local/include/", "/include/c++/", "/usr/lib/gcc/", "/lib/clang/",
		"/opt/homebrew/", "/vcpkg_installed/", "/.conan/", "/.conan2/",
	}
)

func isLibraryFile(path string) bool {
	return slices.ContainsFunc(libraryFolders, func(folder string) bool { return strings.Contains(path, folder) })
}

// PrivatePath is a path without its folders, of which [IsLibrary] still says the same.
func PrivatePath(path string) string {
	if isLibraryFile(path) {
		return libraryFolder + wording.FileName(path)
	}
	return wording.FileName(path)
}

// IsLibrary reports whether a function belongs to the standard library or a
// library like it, rather than to the user's own code. The file may be empty.
func IsLibrary(symbol, file string) bool {
	if isLibraryFile(file) {
		return true
	}
	// Most names start with an ordinary identifier, and need no demangling to tell.
	if strings.HasPrefix(symbol, "_Z") {
		lead := leadingScopes(symbol)
		isLibraryScope := len(lead) > 0 && slices.Contains(libraryScopes, lead[0])
		if isLibraryScope && len(lead) > 1 {
			return true
		}
		if !isLibraryScope && len(lead) > 0 && lead[0][0] != '_' {
			return false
		}
	}
	path := scopes(symbol)
	if len(path) > 1 {
		return slices.Contains(libraryScopes, path[0])
	}
	if len(path) == 1 {
		symbol = path[0]
	}
	return slices.ContainsFunc(libraryNames, func(name string) bool { return strings.HasPrefix(symbol, name) })
}
