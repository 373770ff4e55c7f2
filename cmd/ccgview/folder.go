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
)

// addFolderFlag gives a command its required -o DIR.
func addFolderFlag(cmd *cobra.Command, folder *string) {
	cmd.Flags().StringVarP(folder, "output", "o", "", "write into the folder `DIR`, which is made if need be")
	cobra.CheckErr(cmd.MarkFlagDirname("output"))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *folder == "" || *folder == "-" {
			return errors.New("name the folder to write into, as in -o out")
		}
		if info, err := os.Stat(*folder); err == nil && !info.IsDir() {
			return fmt.Errorf("%s is a file. Name a folder to write into", *folder)
		}
		return nil
	}
}

// outputFile is one of the files of a folder.
type outputFile struct {
	path         string
	data         []byte
	isExecutable bool
}

func (f outputFile) mode() fs.FileMode {
	if f.isExecutable {
		return 0o777
	}
	return 0o666
}

// writeAll writes all of the files or none, and never over one of the inputs.
func writeAll(cmd *cobra.Command, files []outputFile, inputs []load.File) error {
	var read []fs.FileInfo
	for _, input := range inputs {
		if info, err := os.Stat(input.Name); err == nil {
			read = append(read, info)
		}
	}
	for _, file := range files {
		old, err := os.Stat(file.path)
		switch {
		case err != nil:
		case slices.ContainsFunc(read, func(input fs.FileInfo) bool { return os.SameFile(input, old) }):
			return badUsage("%s is one of the inputs. Choose another folder for the output", file.path)
		case !old.Mode().IsRegular():
			return fmt.Errorf("cannot write %s: something other than a file has that name. Nothing was written", file.path)
		}
	}

	// An interrupt has to wait until all is undone.
	ctx, stop := untilInterrupted(cmd.Context())
	defer stop()
	var t transaction
	path, err := t.write(ctx, files)
	if err == nil {
		for _, old := range t.replaced {
			_ = os.Remove(old) // it is hidden, and in nobody's way
		}
		return nil
	}
	for _, undo := range slices.Backward(t.undo) {
		_ = undo() // the first fault is the one to tell
	}
	if errors.Is(err, context.Canceled) {
		return &exitError{errors.New("interrupted, so nothing was written"), exitInterrupted}
	}
	// The system's message would name a temporary file.
	return fmt.Errorf("cannot write %s: %w. Nothing was written", path, cmp.Or(errors.Unwrap(err), err))
}

// transaction is the changes to a folder so far.
type transaction struct {
	undo []func() error
	// replaced are where the files that were there before have gone.
	replaced []string
}

// write puts the files in place once all are on the disk. It returns the path at which it failed.
func (t *transaction) write(ctx context.Context, files []outputFile) (string, error) {
	staged := make([]string, len(files))
	for i, file := range files {
		staged[i] = temporaryBeside(file.path)
		if err := t.makeFolder(filepath.Dir(file.path)); err != nil {
			return file.path, err
		}
		t.undo = append(t.undo, func() error { return os.Remove(staged[i]) })
		if err := cmp.Or(os.WriteFile(staged[i], file.data, file.mode()), ctx.Err()); err != nil {
			return file.path, err
		}
	}
	for i, file := range files {
		old := temporaryBeside(file.path)
		if err := t.move(file.path, old); err == nil {
			t.replaced = append(t.replaced, old)
		} else if !errors.Is(err, fs.ErrNotExist) {
			return file.path, err
		}
		if err := t.move(staged[i], file.path); err != nil {
			return file.path, err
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
