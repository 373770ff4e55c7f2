//go:build js && wasm

package main

import (
	"io"
	"strings"
	"syscall/js"

	"ccgview/ccg/load"
	"ccgview/ccg/load/fault"
)

// inputFiles wraps an array of JavaScript Files. One from a folder is named by its path.
func inputFiles(array js.Value) []load.File {
	files := make([]load.File, array.Length())
	for i := range files {
		file := array.Index(i)
		name, size := file.Get("name").String(), int64(file.Get("size").Float())
		files[i] = load.File{Name: name, Size: size, Data: blob{file, size}, InFolder: strings.Contains(name, "/")}
	}
	return files
}

// blob reads slices of a JavaScript Blob, so that no file is ever copied whole.
type blob struct {
	value js.Value
	size  int64
}

func (b blob) ReadAt(p []byte, offset int64) (int, error) {
	if offset < 0 || offset >= b.size {
		return 0, io.EOF
	}
	slice := host.Call("read", b.value, offset, offset+int64(len(p)))
	if slice.IsNull() {
		return 0, &fault.Error{
			File:    b.value.Get("name").String(),
			Problem: "the browser can no longer read the file",
			Next:    "It may have changed since it was chosen: open it again.",
		}
	}
	n := js.CopyBytesToGo(p, slice)
	if n < len(p) {
		return n, io.EOF
	}
	return n, nil
}
