package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// addOutputFlag gives a command its required -o.
func addOutputFlag(cmd *cobra.Command, path *string, extensions ...string) {
	cmd.Flags().StringVarP(path, "output", "o", "", "write to this `FILE`; \"-\" is standard output")
	cobra.CheckErr(cmd.MarkFlagFilename("output", extensions...))
	cmd.PreRunE = func(*cobra.Command, []string) error {
		if *path == "" {
			return fmt.Errorf("name the file to write, as in -o out.%s", extensions[0])
		}
		return refuseInputFormat(*path)
	}
}

// refuseInputFormat catches a forgotten name, as in -o *.ll, which would cost the first file.
func refuseInputFormat(output string) error {
	if format := load.FormatAt(output); format != "" && output != "-" {
		return badUsage("%s is an input (%s), and would be lost. Choose another name for the output, or delete the file", output, format)
	}
	return nil
}

// refuseInputAsOutput fails if output is, by any name, a file that was read.
func refuseInputAsOutput(output string, files []load.File, stdin io.Reader, read []view.Input) error {
	target, err := os.Stat(output)
	if err != nil || output == "-" || !target.Mode().IsRegular() {
		return nil
	}
	isTarget := func(info fs.FileInfo, err error) bool { return err == nil && os.SameFile(info, target) }
	overwrites := slices.ContainsFunc(files, func(file load.File) bool {
		// A folder may hold files that were passed over, such as an earlier output.
		return isTarget(os.Stat(file.Name)) && (!file.InFolder || slices.ContainsFunc(read, func(input view.Input) bool {
			return filepath.Base(input.Name) == filepath.Base(file.Name)
		}))
	})
	if redirected, ok := stdin.(*os.File); overwrites || ok && isTarget(redirected.Stat()) {
		return badUsage("%s is one of the inputs. Choose another name for the output", output)
	}
	return nil
}

// writeOutput writes a file whole or not at all.
func writeOutput(cmd *cobra.Command, path string, data []byte) error {
	if path == "-" {
		_, err := cmd.OutOrStdout().Write(data)
		return err
	}
	err := replaceFile(cmd.Context(), path, data)
	if errors.Is(err, context.Canceled) {
		return &exitError{fmt.Errorf("interrupted, so %s was not written", path), exitInterrupted}
	}
	if err != nil {
		// The system's message would name the temporary file.
		return fmt.Errorf("cannot write %s: %w", path, cmp.Or(errors.Unwrap(err), err))
	}
	return nil
}

func replaceFile(ctx context.Context, path string, data []byte) error {
	mode := fs.FileMode(0o666)
	if old, err := os.Stat(path); err == nil {
		if !old.Mode().IsRegular() {
			// A device or a pipe must not be renamed away.
			return os.WriteFile(path, data, mode)
		}
		mode = old.Mode().Perm()
		if path, err = filepath.EvalSymlinks(path); err != nil {
			return err
		}
	}

	// An interrupt has to wait until the temporary file is gone.
	ctx, stop := untilInterrupted(ctx)
	defer stop()
	temporary := temporaryBeside(path)
	file, err := os.OpenFile(temporary, os.O_WRONLY|os.O_CREATE|os.O_EXCL, mode)
	if err != nil {
		return err
	}
	defer os.Remove(temporary)
	_, err = file.Write(data)
	if err == nil {
		err = file.Sync()
	}
	if err = cmp.Or(err, file.Close(), ctx.Err()); err != nil {
		return err
	}
	return os.Rename(temporary, path)
}
