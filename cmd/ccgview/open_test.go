package main

import (
	"bufio"
	"context"
	"io"
	"net/http"
	"net/http/httptest"
	"net/url"
	"os"
	"path/filepath"
	"strings"
	"testing"
)

func TestOnlyThePageIsServedAndOnlyWithItsToken(t *testing.T) {
	const own, key = "http://127.0.0.1:8123", "/?token=SECRET"
	handler := pageHandler("SECRET", []byte("the profile"))
	for _, c := range []struct {
		method, url, headers string
		status               int
	}{
		{"GET", own + key, "Sec-Fetch-Site=none", http.StatusOK},
		{"GET", own + key, "Sec-Fetch-Site=cross-site Sec-Fetch-Dest=document", http.StatusOK},
		{"GET", "http://localhost:9000" + key, "Origin=http://localhost:9000", http.StatusOK},
		{"GET", own + "/", "", http.StatusForbidden},
		{"GET", own + "/?token=", "", http.StatusForbidden},
		{"GET", own + "/?token=SECRE", "", http.StatusForbidden},
		{"GET", "http://example.test:8123" + key, "", http.StatusForbidden},
		{"GET", own + key, "Origin=http://example.test", http.StatusForbidden},
		{"GET", own + key, "Origin=null", http.StatusForbidden},
		{"GET", own + key, "Sec-Fetch-Site=cross-site Sec-Fetch-Dest=iframe", http.StatusForbidden},
		{"GET", own + key, "Sec-Fetch-Site=same-site", http.StatusForbidden},
		{"GET", own + "/../main.go?token=SECRET", "", http.StatusNotFound},
		{"POST", own + key, "", http.StatusMethodNotAllowed},
	} {
		request, response := httptest.NewRequest(c.method, c.url, nil), httptest.NewRecorder()
		for header := range strings.FieldsSeq(c.headers) {
			name, value, _ := strings.Cut(header, "=")
			request.Header.Set(name, value)
		}
		handler.ServeHTTP(response, request)
		body := response.Body.String()
		if response.Code != c.status || strings.Contains(body, "the profile") != (c.status == http.StatusOK) || strings.Contains(body, "SECRET") {
			t.Errorf("%+v: got %d %q", c, response.Code, body)
		}
	}
}

func TestServeListensOnLoopbackUntilStopped(t *testing.T) {
	listener, err := listen(0)
	if err != nil {
		t.Fatal(err)
	}
	address := pageAddress(listener, "SECRET")
	if !strings.HasPrefix(address, "http://127.0.0.1:") {
		t.Fatalf("it listens on %s", address)
	}
	ctx, stop := context.WithCancel(t.Context())
	stopped := make(chan error)
	go func() { stopped <- serve(ctx, listener, pageHandler("SECRET", []byte("the page"))) }()

	response, err := http.Get(address)
	if err != nil {
		t.Fatal(err)
	}
	defer response.Body.Close()
	if body, err := io.ReadAll(response.Body); err != nil || string(body) != "the page" {
		t.Errorf("got %q, %v", body, err)
	}
	stop()
	if err := <-stopped; err != nil {
		t.Error(err)
	}
}

func TestTheBrowserGetsTheTokenInAPrivateFile(t *testing.T) {
	const address = "http://127.0.0.1:8123/?token=SECRET"
	for _, hasSnaps := range []bool{false, true} {
		home, arguments := t.TempDir(), filepath.Join(t.TempDir(), "arguments")
		// The browser fails, so that the message tells when it has run.
		browser := write(t, "browser", "#!/bin/sh\nprintf %s \"$*\" > "+arguments+"\nexit 1\n")
		if os.Chmod(browser, 0o700) != nil || hasSnaps && os.Mkdir(filepath.Join(home, "snap"), 0o700) != nil {
			t.Fatal("cannot set up the browser")
		}
		t.Setenv("BROWSER", browser)
		t.Setenv("HOME", home)
		messages, stderr := io.Pipe()
		cleanUp := launchBrowser(address, stderr)
		message, _ := bufio.NewReader(messages).ReadString('\n')
		expectText(t, message, "Open the address yourself")

		given, err := url.Parse(read(t, arguments))
		if err != nil || given.Scheme != "file" || strings.Contains(given.String(), "SECRET") || strings.HasPrefix(given.Path, home) != hasSnaps {
			t.Fatalf("the browser was given %v, %v", given, err)
		}
		expectText(t, read(t, given.Path), "url="+address)
		if info, err := os.Stat(given.Path); err != nil || info.Mode().Perm() != 0o600 {
			t.Errorf("got %v, %v", info, err)
		}
		cleanUp()
		if _, err := os.Stat(given.Path); err == nil {
			t.Error("the file is left behind")
		}
	}
}
