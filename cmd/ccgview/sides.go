package main

import (
	"errors"
	"fmt"
	"slices"

	"github.com/spf13/cobra"

	"ccgview/ccg/load"
	"ccgview/ccg/view"
)

// sides are the files that only one side of a comparison has.
type sides struct{ old, now []string }

func (s *sides) addFlags(cmd *cobra.Command) {
	cmd.Flags().StringArrayVar(&s.old, "old", nil, "a `FILE` or folder of the old side of a comparison; may be repeated")
	cmd.Flags().StringArrayVar(&s.now, "new", nil, "a `FILE` or folder of the new side; may be repeated")
}

func (s *sides) given() bool { return len(s.old)+len(s.now) > 0 }

// check lets a side consist of the shared files alone.
func (s *sides) check(shared []string, needed bool) error {
	readsStdin := slices.DeleteFunc([][]string{shared, s.old, s.now}, func(paths []string) bool { return !slices.Contains(paths, "-") })
	switch {
	case !s.given() && !needed:
		return nil
	case !s.given(), len(shared) == 0 && (len(s.old) == 0 || len(s.now) == 0):
		return errors.New("name the files of both sides, as in --old before.ll --new after.ll")
	case len(readsStdin) > 1:
		return errors.New(`standard input can be read only once. To give it to both sides, name "-" without --old or --new`)
	}
	return nil
}

// loadSides loads each side beside the shared files.
func (a *analysis) loadSides(shared []load.File) error {
	loadSide := func(name string, paths []string, read func([]load.File) (view.Loaded, error)) error {
		own, err := a.open(paths)
		if err == nil {
			err = a.load(slices.Concat(load.Compared(own), shared), read)
		}
		if _, decided := errors.AsType[*exitError](err); err != nil && !decided {
			return fmt.Errorf("on the %s side: %w", name, err)
		}
		return err
	}
	loadOld := func(files []load.File) (view.Loaded, error) { return a.engine.LoadOther(files, false) }
	if err := loadSide("old", a.needs.sides.old, loadOld); err != nil {
		return err
	}
	return loadSide("new", a.needs.sides.now, a.replace)
}
