// Command ccgview shows what LLVM's MemProf context cloning does to a program.
package main

import (
	"context"
	"errors"
	"fmt"
	"io"
	"os"
	"runtime"
	"runtime/debug"
	"strings"

	"github.com/spf13/cobra"
)

func main() {
	ballast := paceCollector()
	status := run(context.Background(), os.Args[1:], os.Stdin, os.Stdout, os.Stderr)
	runtime.KeepAlive(ballast)
	os.Exit(status)
}

// paceCollector lets the heap grow by 30 MB and 30% between collections, so a small one is seldom collected.
// Against growth by 150%, that saves a fifth to a third of the peak on large inputs, for up to a tenth more CPU time.
// The ballast counts as part of the heap, but is never touched and so takes no memory.
func paceCollector() (ballast []byte) {
	if os.Getenv("GOGC") != "" || os.Getenv("GOMEMLIMIT") != "" {
		return nil
	}
	debug.SetGCPercent(30)
	return make([]byte, 100<<20)
}

// run is the whole program. It returns the exit status.
func run(ctx context.Context, args []string, stdin io.Reader, stdout, stderr io.Writer) int {
	root := newRoot()
	root.SetArgs(args)
	root.SetIn(stdin)
	root.SetOut(stdout)
	root.SetErr(stderr)
	addCompletion(root)
	cmd, err := root.ExecuteContextC(ctx)
	if err == nil {
		return 0
	}

	// What fails before a command's action starts is cobra's complaint about the command line.
	status := exitBadUsage
	if exit, ok := errors.AsType[*exitError](err); ok {
		status = exit.status
	}
	tell(stderr, "ccgview: "+strings.TrimSpace(err.Error()))
	if status == exitBadUsage {
		fmt.Fprintf(stderr, "Run `%s --help` for usage.\n", cmd.CommandPath())
	}
	return status
}

func newRoot() *cobra.Command {
	root := &cobra.Command{
		Use:   "ccgview",
		Short: "See what LLVM's MemProf cloning does to your program",
		Long: `LLVM's MemProf finds cold memory, which lives long and is rarely used, and passes a hint
for it to the allocator. To give different callers different hints, it clones functions.
ccgview shows how much cold memory gets a hint, which clones that takes, and what stops
the rest.

It reads raw profiles with their binary, indexed profiles, their YAML, LLVM IR,
ThinLTO objects and archives, and lists of names, also compressed. Give any mix
of files and folders, in any order; "-" is standard input.

Exit status: 0 success, 1 bad input, 2 bad usage, 3 a gate of summary failed.`,
		Example: `  ccgview open memprof.profraw.1234 ./app
  ccgview summary build/*.o
  ccgview explain app.ll --alloc Parser::addToken`,
		Version:       version(),
		SilenceErrors: true,
		SilenceUsage:  true,
	}
	cobra.EnableCommandSorting = false
	root.AddCommand(openCommand(), summaryCommand(), diffCommand(), explainCommand(), graphCommand(),
		cloneCommand(), tuneCommand(), replanCommand(), reportCommand(), pageCommand())
	for _, cmd := range root.Commands() {
		addBuiltFlag(cmd)
		addSettings(cmd)
	}
	root.AddCommand(instrumentCommand()) // It reads no input, and so has no use for those flags.
	root.SetUsageFunc(printUsage)
	root.SetFlagErrorFunc(explainFlagError)
	return root
}

// addCompletion adds cobra's command, which would answer an unknown shell with its help where a script is expected.
// It takes the root's output as it is now.
func addCompletion(root *cobra.Command) {
	root.InitDefaultCompletionCmd()
	completion, _, err := root.Find([]string{"completion"})
	cobra.CheckErr(err)
	completion.Args = cobra.ArbitraryArgs
	completion.RunE = func(*cobra.Command, []string) error {
		return errors.New("name one of the shells bash, zsh, fish and powershell")
	}
}

// version is the tag or commit that the go command stamped into the binary.
func version() string {
	if info, ok := debug.ReadBuildInfo(); ok && info.Main.Version != "" {
		return info.Main.Version
	}
	return "(devel)"
}
