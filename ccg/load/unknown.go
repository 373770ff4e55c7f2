package load

import (
	"bytes"
	"errors"
	"fmt"
	"strings"

	"ccgview/ccg/load/fault"
	"ccgview/ccg/load/indexed"
	"ccgview/ccg/load/raw"
)

const nextKnownFormats = "Give a MemProf profile (raw with its binary, indexed, or YAML), LLVM IR text, " +
	"ThinLTO objects or archives, or a list of names."

// unknownFormat is the error for a file that is no input at all, as opposed to a damaged one.
type unknownFormat struct {
	fault *fault.Error
}

func (u *unknownFormat) Error() string { return u.fault.Error() }

func (u *unknownFormat) Unwrap() error { return u.fault }

// whySkipped reports whether an error is for a file that is no input. If the
// user may have taken it for one, it gives the reason.
func whySkipped(file File, err error) (why string, isNoInput bool) {
	if errors.Is(err, indexed.ErrOnlyPGO) {
		return "it is a PGO or coverage profile, without MemProf data", true
	}
	if problem, is := errors.AsType[*fault.Error](err); is && problem.Problem == raw.NoAllocations {
		return raw.NoAllocations, true
	}
	unknown, isNoInput := errors.AsType[*unknownFormat](err)
	if isNoInput && (unknown.fault.Next == nextUnpack || strings.Contains(baseName(file.Name), ".prof")) {
		why = unknown.fault.Problem
	}
	return why, isNoInput
}

const (
	nextUnpack  = "Unpack it and give the files, or their folder. Only gzip and zstd are read directly."
	nextOnlyELF = "MemProf profiles Linux programs: give the ELF binary that wrote the profile."
)

// nearMisses are files that people give in good faith, and that deserve better advice.
var nearMisses = []struct {
	offset            int
	magic, what, next string
}{
	{0, "\xfd7zXZ\x00", "compressed with xz", nextUnpack},
	{0, "BZh", "compressed with bzip2", nextUnpack},
	{0, "\x04\x22\x4d\x18", "compressed with LZ4", nextUnpack},
	{0, "\x1f\x8b", "compressed twice", nextUnpack},
	{0, "\x28\xb5\x2f\xfd", "compressed twice", nextUnpack},
	{0, "PK\x03\x04", "a zip archive", nextUnpack},
	{257, "ustar", "a tar archive", nextUnpack},
	{0, "\xcf\xfa\xed\xfe", "a Mach-O binary", nextOnlyELF},
	{0, "MZ\x90", "a Windows binary", nextOnlyELF},
	{0, "version https://git-lfs", "a Git LFS pointer", "Fetch the real file with git lfs pull."},
	{0, "Recorded MIBs", "the profiler's text log", "Run the program without print_text in MEMPROF_OPTIONS, and give memprof.profraw.PID."},
	{0, "digraph ", "a drawing", "Give the IR or the ThinLTO objects that LLVM drew it from."},
}

// describeMangled refuses text that a reader would take for something else: with
// lone carriage returns, a whole module is one comment.
func describeMangled(text []byte) *unknownFormat {
	switch colour := bytes.Index(text, []byte("\x1b[")); {
	case bytes.IndexByte(text, 0) >= 0:
	case colour >= 0:
		line := 1 + bytes.Count(text[:colour], []byte("\n"))
		return &unknownFormat{fault.AtLine(line, "the text has a terminal's colour codes", "Write it again without colours.")}
	case bytes.IndexByte(text, '\n') < 0 && bytes.IndexByte(bytes.TrimSpace(text), '\r') >= 0:
		return &unknownFormat{fault.AtLine(1, "the lines end in a carriage return alone", "Save the file with LF or CRLF line ends.")}
	}
	return nil
}

// describeUnknown says what can be said of a file that no reader takes.
func describeUnknown(head, textHead []byte) *unknownFormat {
	if len(head) < headSize && len(bytes.TrimSpace(textHead)) == 0 {
		return &unknownFormat{&fault.Error{
			Problem: "the file is empty",
			Next:    "Write it again. A profiled program writes its profile only if it exits normally.",
		}}
	}
	for _, miss := range nearMisses {
		if bytes.HasPrefix(head[min(miss.offset, len(head)):], []byte(miss.magic)) {
			return &unknownFormat{fault.AtByte(int64(miss.offset), "the file is "+miss.what, miss.next)}
		}
	}
	const shown = 24
	start := textHead[:min(shown, len(textHead))]
	return &unknownFormat{fault.AtByte(0, fmt.Sprintf("the format is unknown; the file starts with %q", start), nextKnownFormats)}
}
