package main

import (
	"bytes"
	"fmt"
	"os"
	"path/filepath"
)

// unmeasuredBytes of objects are added to those that the profile runs through.
const unmeasuredBytes = 2_000_000_000

// twoGigabyteJob is a large build, most of whose functions lie on no measured stack.
func twoGigabyteJob(in inputs) (job, error) {
	measured, err := in.thinObjects()
	if err != nil {
		return job{}, err
	}
	unmeasured, err := in.unmeasuredObjects()
	if err != nil {
		return job{}, err
	}
	return againstThinLink(in, append(measured, unmeasured...))
}

// unmeasuredObjects are copies of one unit of the workload, since compiling so many would take hours.
func (in inputs) unmeasuredObjects() ([]string, error) {
	sources, err := in.cached("workload/source", writeWorkload)
	if err != nil {
		return nil, err
	}
	original, err := in.cached("workload/unmeasured.o", func(path string) error {
		return compile(filepath.Join(sources, "unit0.cpp"), path, "-flto=thin", "-fPIC")
	})
	if err != nil {
		return nil, err
	}
	folder, err := in.cached("workload/unmeasured", func(path string) error { return writeCopies(original, path) })
	if err != nil {
		return nil, err
	}
	return filepath.Glob(filepath.Join(folder, "*.o"))
}

func writeCopies(original, folder string) error {
	object, err := os.ReadFile(original)
	if err != nil {
		return err
	}
	if err := os.Mkdir(folder, 0o777); err != nil {
		return err
	}
	for number := range unmeasuredBytes/len(object) + 1 {
		tag := fmt.Sprintf("%03x", number)
		if err := os.WriteFile(filepath.Join(folder, "copy"+tag+".o"), renamed(object, tag), 0o666); err != nil {
			return err
		}
	}
	return nil
}

// renamed gives an object functions and templates of its own, which the link cannot drop as duplicates.
// Bitcode holds names as plain bytes, so it stays valid if they keep their length.
func renamed(object []byte, tag string) []byte {
	for _, name := range []string{"step", "Item", "Record"} {
		object = bytes.ReplaceAll(object, []byte(name), []byte(name[:len(name)-len(tag)]+tag))
	}
	return object
}
