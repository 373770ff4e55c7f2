package main

import (
	"maps"
	"os"
	"path/filepath"
	"slices"
	"testing"

	"ccgview/ccg/view"
)

// nestedBuild makes a copy of a small build the working folder. Of its 1,300 cold bytes, LLVM hints 300.
func nestedBuild(t *testing.T) {
	t.Helper()
	dir := t.TempDir()
	if err := os.CopyFS(dir, os.DirFS(filepath.Join("..", "..", "ccg", "load", "thinindex", "testdata"))); err != nil {
		t.Fatal(err)
	}
	t.Chdir(dir)
}

// filesBelow has the content of all files, hidden ones too, and the names of folders.
func filesBelow(t *testing.T, folder string) map[string]string {
	t.Helper()
	files := map[string]string{}
	err := filepath.WalkDir(folder, func(path string, entry os.DirEntry, err error) error {
		files[path] = ""
		if err == nil && entry.Type().IsRegular() {
			files[path] = read(t, path)
		}
		return err
	})
	if err != nil {
		t.Fatal(err)
	}
	return files
}

func TestReplanWritesThePlanThatTheSummaryShows(t *testing.T) {
	nestedBuild(t)
	before := filesBelow(t, "objects")
	shown := decode[struct{ Plans view.Plans }](t, "summary", "app.memprofdata", "objects/main.o", "objects/nest.o").Plans
	// It takes a clone of grab, and one of nest for each of the depths 0 to 2. The original must not be cold two rounds on, as depth 3 is not.
	if shown.LLVM.HintedColdBytes != 300 || shown.Best.HintedColdBytes != 1300 || shown.Best.FunctionClones != 4 {
		t.Fatalf("the plans are %+v and %+v", shown.LLVM, shown.Best)
	}
	done := decode[view.Replanned](t, "replan", "app.memprofdata", "objects", "-o", "new")
	if *done.Plans.Best != *shown.Best || done.Plans.LLVM != shown.LLVM ||
		!slices.Equal(done.Files, []string{"new/main.o.thinlto.bc", "new/nest.o.thinlto.bc"}) {
		t.Errorf("replan has done %+v", done)
	}
	written := decode[struct{ Totals view.Totals }](t, "summary", "app.memprofdata", "objects/main.o", "objects/nest.o", "new")
	if written.Totals != *shown.Best {
		t.Errorf("the new indexes give %+v", written.Totals)
	}
	if !maps.Equal(filesBelow(t, "objects"), before) {
		t.Error("an input has changed")
	}
}

func TestTheBestPlanCanTakeThePlaceOfLLVMs(t *testing.T) {
	nestedBuild(t)
	expectText(
		t,
		succeed(t, "summary", "app.memprofdata", "objects", "--best-plan"),
		"100% of 1.3 kB of cold memory would be hinted by the best plan, with 4 function clones",
	)
	expectText(t, succeed(t, "summary", "app.memprofdata", "objects", "--best-plan", "--max-clones", "1"),
		"with 1 function clone", "Without max-clones, 4 clones would hint 1.3 kB", "Over the budget of clones")
	expectText(t, succeed(t, "explain", "app.memprofdata", "objects", "--best-plan", "--alloc", "grab"), "nest.memprof.2")
	expectText(t, succeed(t, "report", "app.memprofdata", "objects", "-o", "-"), "With the best plan", "The best plan hints 1.0 kB more")
}

func TestReplanKeepsRelativeNames(t *testing.T) {
	nestedBuild(t)
	objects := []string{"app.memprofdata", "objects/main.o", "objects/nest.o"}
	for _, c := range []struct {
		inputs []string
		want   string
	}{
		{append(objects, "objects/main.o.thinlto.bc", "objects/nest.o.thinlto.bc"), "new/objects/main.o.thinlto.bc"},
		{append(objects, absolute("objects/main.o.thinlto.bc"), absolute("objects/nest.o.thinlto.bc")), "new/main.o.thinlto.bc"},
		// What the runs above have written is no input.
		{[]string{"."}, "new/objects/main.o.thinlto.bc"},
	} {
		done := decode[view.Replanned](t, append([]string{"replan", "-o", "new"}, c.inputs...)...)
		if len(done.Files) != 2 || done.Files[0] != c.want {
			t.Errorf("%v became %v", c.inputs, done.Files)
		}
	}
}

func TestReplanWritesNothingIfItCannotWriteAll(t *testing.T) {
	nestedBuild(t)
	for _, err := range []error{
		os.MkdirAll("blocked/nest.o.thinlto.bc", 0o777), os.WriteFile("blocked/main.o.thinlto.bc", []byte("old"), 0o666), os.Symlink("objects", "link"),
		os.MkdirAll("half/objects", 0o777), os.WriteFile("half/apart", nil, 0o666), os.Mkdir("apart", 0o777),
		os.Link("objects/nest.o.thinlto.bc", "apart/nest.o.thinlto.bc"),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	before := filesBelow(t, ".")
	const profile, main, nest = "app.memprofdata", "objects/main.o", "objects/nest.o"
	for _, c := range []struct {
		args   []string
		status int
		want   string
	}{
		{[]string{profile, "objects"}, 2, "name the folder"},
		{[]string{profile, "objects", "-o", "objects"}, 2, "is one of the inputs"},
		{[]string{profile, "objects", "-o", "link"}, 2, "is one of the inputs"},
		{[]string{profile, "objects", "-o", "blocked"}, 1, "Nothing was written"},
		{[]string{profile, main, nest, main + ".thinlto.bc", "apart/nest.o.thinlto.bc", "-o", "half"}, 1, "Nothing was written"},
		{[]string{"objects", "-o", "new"}, 1, "Add the profile"},
		{[]string{profile, "-o", "new"}, 1, "Add the objects"},
		{[]string{profile, main, nest, "-o", "new"}, 1, "--thinlto-index-only"},
		{[]string{profile, main, nest, main + ".thinlto.bc", "-o", "new"}, 1, "none of the indexes is for this object"},
	} {
		r := ccgview(t, append([]string{"replan"}, c.args...)...)
		expectText(t, r.stderr, c.want)
		if r.status != c.status || !maps.Equal(filesBelow(t, "."), before) {
			t.Errorf("%v: the status is %d, or something was written", c.args, r.status)
		}
	}
}
