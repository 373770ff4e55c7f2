package main

import (
	"cmp"
	"fmt"
	"html"
	"io"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"strings"
)

// launchBrowser opens an address that is a secret. Any user can read a command
// line, so the browser is given a private file that leads there.
func launchBrowser(address string, stderr io.Writer) (cleanUp func()) {
	path, err := writeLaunchFile(address)
	go func() {
		if err != nil || browserCommand(fileURL(path)).Run() != nil {
			tell(stderr, "ccgview: no browser could be started. Open the address yourself.")
		}
	}()
	return func() { _ = os.Remove(path) } // The token in it is void by now.
}

const launchPage = `<!doctype html>
<meta charset="utf-8">
<meta http-equiv="refresh" content="0;url=%[1]s">
<title>ccgview</title>
<a href="%[1]s">Open ccgview</a>
`

func writeLaunchFile(address string) (path string, err error) {
	file, err := os.CreateTemp(launchFolder(), "ccgview-open-*.html")
	if err != nil {
		return "", err
	}
	_, err = fmt.Fprintf(file, launchPage, html.EscapeString(address))
	return file.Name(), cmp.Or(err, file.Close())
}

// launchFolder is the temporary folder, unless the browser may be a snap. That
// has one of its own, and reads only what is in the home folder and not hidden.
func launchFolder() string {
	home, err := os.UserHomeDir()
	if _, noSnaps := os.Stat(filepath.Join(home, "snap")); err == nil && noSnaps == nil {
		return home
	}
	return os.TempDir()
}

func fileURL(path string) string {
	return (&url.URL{Scheme: "file", Path: "/" + strings.TrimPrefix(filepath.ToSlash(path), "/")}).String()
}

func browserCommand(address string) *exec.Cmd {
	switch browser := os.Getenv("BROWSER"); {
	case browser != "":
		return exec.Command(browser, address)
	case runtime.GOOS == "darwin":
		return exec.Command("open", address)
	case runtime.GOOS == "windows":
		return exec.Command("rundll32", "url.dll,FileProtocolHandler", address)
	default:
		return exec.Command("xdg-open", address)
	}
}
