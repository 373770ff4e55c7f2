package load

import (
	"bytes"
	"errors"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"strings"

	"ccgview/ccg/load/fault"
)

// Open finds the files that paths name. A folder stands for all files below it
// that are not hidden, in lexical order, and "-" for stdin. Call closeAll when
// the files have been read.
func Open(paths []string, stdin io.Reader) (files []File, closeAll func(), err error) {
	var o opener
	for _, path := range paths {
		if path != "-" {
			err = o.addPath(path)
		} else if !o.usedStdin {
			o.usedStdin, path = true, "standard input"
			err = o.addStream(path, stdin)
		}
		if err != nil {
			o.closeAll()
			return nil, nil, inFile(path, err)
		}
	}
	return o.files, o.closeAll, nil
}

type opener struct {
	files     []File
	open      []*os.File
	usedStdin bool
}

func (o *opener) closeAll() {
	for _, f := range o.open {
		_ = f.Close() // it was only read
	}
}

func (o *opener) addPath(path string) error {
	f, err := os.Open(path)
	if errors.Is(err, fs.ErrNotExist) {
		return &fault.Error{Problem: "there is no such file or folder", Next: "Check the name."}
	} else if err != nil {
		return err
	}
	o.open = append(o.open, f)
	info, err := f.Stat()
	switch {
	case err != nil:
		return err
	case info.IsDir():
		return o.addFolder(path)
	case !info.Mode().IsRegular():
		return o.addStream(path, f)
	}
	o.files = append(o.files, File{Name: path, Size: info.Size(), Data: f, near: nearPath(path)})
	return nil
}

// addStream takes in a pipe, which can be read only once.
func (o *opener) addStream(name string, r io.Reader) error {
	data, err := readAll(r)
	o.files = append(o.files, File{Name: name, Size: int64(len(data)), Data: bytes.NewReader(data)})
	return err
}

func (o *opener) addFolder(root string) error {
	before := len(o.files)
	err := fs.WalkDir(os.DirFS(root), ".", func(inside string, entry fs.DirEntry, err error) error {
		path := filepath.Join(root, inside)
		if err != nil {
			return inFile(path, err)
		}
		if inside != "." && strings.HasPrefix(entry.Name(), ".") {
			if entry.IsDir() {
				return fs.SkipDir
			}
			return nil
		}
		// Links to files count. Links to folders, broken links and devices don't.
		if info, err := os.Stat(path); err == nil && info.Mode().IsRegular() {
			o.files = append(o.files, File{Name: path, Size: info.Size(), Data: closedFile(path), InFolder: true, near: nearPath(path)})
		}
		return nil
	})
	if err == nil && len(o.files) == before {
		return &fault.Error{Problem: "the folder is empty", Next: nextKnownFormats}
	}
	return err
}

// nearPath finds the regular files that the one at a path names.
func nearPath(from string) func(string) (File, bool) {
	return func(path string) (File, bool) {
		if !filepath.IsAbs(path) {
			// Join would undo a ".." by the text, which is wrong after a link.
			path = filepath.Dir(from) + string(filepath.Separator) + path
		}
		info, err := os.Stat(path)
		if err != nil || !info.Mode().IsRegular() {
			return File{}, false
		}
		return File{Name: path, Size: info.Size(), Data: closedFile(path)}, true
	}
}

// closedFile is open only while it is read: a build folder may hold more files
// than a process can have open.
type closedFile string

func (path closedFile) ReadAt(p []byte, offset int64) (int, error) {
	f, err := os.Open(string(path))
	if err != nil {
		return 0, err
	}
	defer func() { _ = f.Close() }()
	return f.ReadAt(p, offset)
}

// FormatAt names the input format that the file at a path starts in, or is empty.
func FormatAt(path string) string {
	info, err := os.Stat(path)
	if err != nil || !info.Mode().IsRegular() {
		return ""
	}
	s, err := openSource(File{Size: min(info.Size(), pieceSize), Data: closedFile(path)}, func(int64) {})
	if s == nil || err != nil && len(s.head) == 0 {
		return ""
	}
	// Any word passes for a list of names, so that needs a mangled one.
	if f, _ := recognize(s.head); f != nil && (!f.unmarked || bytes.Contains(s.head, []byte("_Z"))) {
		return f.name
	}
	return ""
}
