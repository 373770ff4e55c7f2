package main

import (
	"fmt"
	"io"
	"path/filepath"
	"slices"
	"strings"

	"github.com/spf13/cobra"

	"ccgview/ccg/load"
	"ccgview/ccg/load/thinindex"
	"ccgview/ccg/recipe"
)

func replanCommand() *cobra.Command {
	var folder, tuned string
	var asJSON bool
	cmd := &cobra.Command{
		Use:   "replan FILE... -o DIR",
		Short: "Write the best plan into the indexes of a ThinLTO link",
		Long: `An ordinary link runs this by itself, if it has the clang.cfg of ccgview tune --best-plan.
The rest of this text is for a build that runs the backends of ThinLTO on its own.

Read the profile, the ThinLTO objects, and the X.thinlto.bc that a link with
-Wl,--thinlto-index-only wrote for each. Write the same indexes into DIR, with the
clones and hints of ccgview's best plan in place of LLVM's. Then compile each object
with -fthinlto-index=DIR/X.thinlto.bc, and link the results.

An index keeps its name inside the folder that was given, or else its relative path.
No input is changed, and either all indexes are written or none.`,
		Example: `  ccgview replan app.memprofdata objects -o replanned
  ccgview replan app.memprofdata *.o *.thinlto.bc -o replanned --max-clones 200`,
		Args: needFiles,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			if tuned != "" {
				return distribute(cmd, tuned, paths[len(paths)-1])
			}
			if err := checkFolder(folder); err != nil {
				return err
			}
			needs := analysisNeeds{leaveOut: func(file load.File) bool {
				return strings.HasSuffix(file.Name, thinindex.Suffix) && isEarlierOutput(file, folder, paths)
			}}
			return analyse(cmd, paths, needs, func(a *analysis) error { return replan(a, paths, folder, asJSON) })
		}),
	}
	addFolderFlag(cmd, &folder)
	cmd.Flags().BoolVar(&asJSON, "json", false, "print JSON")
	cmd.Flags().StringVar(&tuned, "distributor", "", "work inside a link, with the tuned `FOLDER` and lld's list of backends as FILE")
	return cmd
}

func replan(a *analysis, paths []string, folder string, asJSON bool) error {
	indexes, err := readIndexes(a.files)
	if err != nil {
		return err
	}
	replanned, done, err := a.ByAllocatedBytes().Replan(indexes)
	a.progress.clear()
	if err != nil {
		return err
	}
	files, from := make([]recipe.File, len(replanned)), map[string]string{}
	for i, name := range relativeNames(indexes, paths) {
		files[i] = recipe.File{Name: name, Data: replanned[i].Data}
		if other, taken := from[name]; taken {
			path := filepath.Join(folder, name)
			return badUsage("%s and %s would both become %s. Give the folder that holds both", other, indexes[i].Name, path)
		}
		from[name] = indexes[i].Name
	}
	if done.Files, err = writeAll(a.cmd, folder, files, a.files); err != nil {
		return err
	}
	a.tellIfNothingCold()
	if asJSON {
		return printJSON(a.terminal.Out, done)
	}
	return a.terminal.WriteReplanned(done, folder)
}

func readIndexes(files []load.File) (indexes []thinindex.File, err error) {
	seen := map[string]bool{}
	for _, file := range files {
		if path := absolute(file.Name); strings.HasSuffix(path, thinindex.Suffix) && !seen[path] {
			data, err := io.ReadAll(io.NewSectionReader(file.Data, 0, file.Size))
			if err != nil {
				return nil, fmt.Errorf("cannot read %s: %w", file.Name, err)
			}
			seen[path], indexes = true, append(indexes, thinindex.File{Name: file.Name, Data: data})
		}
	}
	return indexes, nil
}

// isEarlierOutput is true for a file in an output folder that lies inside one of the inputs.
func isEarlierOutput(file load.File, folder string, paths []string) bool {
	_, inOutput := below(folder, file.Name)
	return file.InFolder && inOutput &&
		!slices.ContainsFunc(paths, func(path string) bool { return absolute(path) == absolute(folder) }) &&
		slices.ContainsFunc(paths, func(path string) bool { _, inside := below(path, folder); return inside })
}

// relativeNames are from the folder that was given, or else from the working folder.
// For the files outside both, they are from the folder that those have in common.
func relativeNames(indexes []thinindex.File, paths []string) []string {
	names, common := make([]string, len(indexes)), ""
	for i, index := range indexes {
		for _, path := range paths {
			if name, inside := below(path, index.Name); inside && names[i] == "" {
				names[i] = name
			}
		}
		if names[i] == "" && filepath.IsLocal(index.Name) {
			names[i] = filepath.Clean(index.Name)
		} else if names[i] == "" {
			common = commonFolder(common, absolute(index.Name))
		}
	}
	for i, index := range indexes {
		if names[i] == "" {
			names[i], _ = below(common, index.Name)
		}
	}
	return names
}

// commonFolder is the deepest that holds both a folder, unless that is empty, and a file.
func commonFolder(folder, file string) string {
	if folder == "" {
		return filepath.Dir(file)
	}
	for _, inside := below(folder, file); !inside && folder != filepath.Dir(folder); _, inside = below(folder, file) {
		folder = filepath.Dir(folder)
	}
	return folder
}

// below gives the name that a path has inside a folder.
func below(folder, path string) (name string, inside bool) {
	name, err := filepath.Rel(absolute(folder), absolute(path))
	return name, err == nil && name != "." && filepath.IsLocal(name)
}

func absolute(path string) string {
	if whole, err := filepath.Abs(path); err == nil {
		return whole
	}
	return path
}
