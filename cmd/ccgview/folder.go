package main

import (
	"cmp"
	"context"
	"crypto/rand"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/load"
	"ccgview/ccg/recipe"
)

// addFolderFlag gives a command its -o DIR, which [checkFolder] requires.
func addFolderFlag(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVarP(folder, "output", "o", "", "write into the folder `DIR`, which is made if need be")
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
}

func checkFolder(folder string) error {
	if folder == "" || folder == "-" {
		return badUsage("name the folder to write into, as in -o out")
	}
	if info, err := os.Stat(folder); err == nil && !info.IsDir() {
		return badUsage("%s is a file. Name a folder to write into", folder)
	}
	return nil
}

// writeAll writes all of the files into a folder or none, and never over one of the inputs. It returns their paths.
func writeAll(cmd *cobra.Command, folder string, files []recipe.File, inputs []load.File) (paths []string, err error) {
	var read []fs.FileInfo
	for _, input := range inputs {
		if info, err := os.Stat(input.Name); err == nil {
			read = append(read, info)
		}
	}
	for _, file := range files {
		path := filepath.Join(folder, file.Name)
		paths = append(paths, path)
		old, err := os.Stat(path)
		switch {
		case err != nil:
		case slices.ContainsFunc(read, func(input fs.FileInfo) bool { return os.SameFile(input, old) }):
			return nil, badUsage("%s is one of the inputs. Choose another folder for the output", path)
		case !old.Mode().IsRegular():
			return nil, fmt.Errorf("cannot write %s: something other than a file has that name. Nothing was written", path)
		}
	}

	// An interrupt has to wait until all is undone.
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	var t transaction
	path, err := t.write(ctx, paths, files)
	if err == nil {
		for _, old := range t.replaced {
			_ = os.Remove(old) // it is hidden, and in nobody's way
		}
		return paths, nil
	}
	for _, undo := range slices.Backward(t.undo) {
		_ = undo() // the first fault is the one to tell
	}
	if errors.Is(err, context.Canceled) {
		return nil, &exitError{errors.New("interrupted, so nothing was written"), exitInterrupted}
	}
	// The system's message would name a temporary file.
	return nil, fmt.Errorf("cannot write %s: %w. Nothing was written", path, cmp.Or(errors.Unwrap(err), err))
}

// transaction is the changes to a folder so far.
type transaction struct {
	undo []func() error
	// replaced are where the files that were there before have gone.
	replaced []string
}

// write puts the files in place once all are on the disk. It returns the path at which it failed.
func (t *transaction) write(ctx context.Context, paths []string, files []recipe.File) (string, error) {
	staged := make([]string, len(files))
	for i, path := range paths {
		staged[i] = temporaryBeside(path)
		if err := t.makeFolder(filepath.Dir(path)); err != nil {
			return path, err
		}
		t.undo = append(t.undo, func() error { return os.Remove(staged[i]) })
		mode := fs.FileMode(0o666)
		if files[i].Executable {
			mode = 0o777
		}
		if err := cmp.Or(os.WriteFile(staged[i], files[i].Data, mode), ctx.Err()); err != nil {
			return path, err
		}
	}
	for i, path := range paths {
		old := temporaryBeside(path)
		if err := t.move(path, old); err == nil {
			t.replaced = append(t.replaced, old)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return path, err
		}
		if err := t.move(staged[i], path); err != nil {
			return path, err
		}
	}
	return "", nil
}

func (t *transaction) makeFolder(path string) error {
	if _, err := os.Stat(path); !errors.Is(err, fs.ErrNotExist) || path == filepath.Dir(path) {
		return err
	}
	if err := t.makeFolder(filepath.Dir(path)); err != nil {
		return err
	}
	err := os.Mkdir(path, 0o777)
	if err == nil {
		t.undo = append(t.undo, func() error { return os.Remove(path) })
	}
	return err
}

func (t *transaction) move(from, to string) error {
	err := os.Rename(from, to)
	if err == nil {
		t.undo = append(t.undo, func() error { return os.Rename(to, from) })
	}
	return err
}

func temporaryBeside(path string) string {
	return filepath.Join(filepath.Dir(path), ".ccgview-"+rand.Text())
}
