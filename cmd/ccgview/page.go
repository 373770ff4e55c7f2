package main

import (
	"bytes"
	"errors"

	"github.com/spf13/cobra"

	"ccgview/ccg/engine"
	"ccgview/static"
)

func pageCommand() *cobra.Command {
	var needs analysisNeeds
	cmd := &cobra.Command{
		Use:   "page [FILE...] -o OUT.html",
		Short: "Write the live page as one file",
		Long: `Write the whole live page as one HTML file that works without a server or a network.
Given files, it opens on them. It holds the names, source places, stacks and counters
that were extracted from them, and no line of source unless --sources is given.`,
		Example: `  ccgview page -o ccgview.html
  ccgview page memprof.profraw.1234 ./app --ave-lifetime-cold-threshold 10 -o demo.html`,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			page, err := livePage(cmd, paths, needs)
			if err != nil {
				return err
			}
			return writeOutput(cmd, needs.output, page)
		}),
	}
	addOutputFlag(cmd, &needs.output, "html")
	needs.sides.addFlags(cmd)
	addAssumeFlag(cmd, &needs)
	addSourcesFlag(cmd, &needs)
	return cmd
}

// livePage is the page with the command's files and options built in.
func livePage(cmd *cobra.Command, paths []string, needs analysisNeeds) ([]byte, error) {
	if err := needs.sides.check(paths, false); err != nil {
		return nil, badUsage("%w", err)
	}
	isEmpty := len(paths) == 0 && !needs.sides.given()
	if len(builtPaths(cmd)) > 0 && isEmpty {
		return nil, badUsage("--built needs the profile that the program was built with")
	}
	if len(needs.assume) > 0 && isEmpty {
		return nil, badUsage("--assume needs the files that have the obstacle")
	}
	if err := engine.CheckOptions(chosenSettings(cmd)); err != nil {
		return nil, err
	}
	// Making the empty page first finds a build without it before any long work.
	page, err := static.Page(static.Preload{Options: chosenSettings(cmd)})
	if err != nil || isEmpty {
		return page, err
	}
	preload, err := extractInputs(cmd, paths, needs)
	if err != nil {
		return nil, err
	}
	return static.Page(preload)
}

func extractInputs(cmd *cobra.Command, paths []string, needs analysisNeeds) (static.Preload, error) {
	preload := static.Preload{Options: chosenSettings(cmd), Assume: needs.assume}
	err := analyse(cmd, paths, needs, func(a *analysis) (err error) {
		if needs.sources {
			preload.Sources = a.shownSources()
		}
		var extract, other bytes.Buffer
		if needs.sides.given() {
			err = a.engine.ExtractOther(&other)
			preload.Other = []static.File{{Name: "extract", Data: other.Bytes()}}
		}
		err = errors.Join(err, a.engine.Extract(&extract))
		preload.Files = []static.File{{Name: "extract", Data: extract.Bytes()}}
		return err
	})
	return preload, err
}
