package main

import (
	"context"
	"crypto/rand"
	"crypto/subtle"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"runtime/debug"
	"slices"
	"time"

	"github.com/spf13/cobra"
)

func openCommand() *cobra.Command {
	var port uint16
	var noBrowser bool
	needs := analysisNeeds{sources: true}
	cmd := &cobra.Command{
		Use:   "open [FILE...]",
		Short: "Open the page in a browser, with the files loaded",
		Long: `Serve the page on 127.0.0.1 with the files loaded, print its address and open the
browser, or the program that $BROWSER names. The address has a token, which keeps the
machine's other users out. Ctrl-C stops it.`,
		Example: `  ccgview open
  ccgview open memprof.profraw.1234 ./app
  ccgview open build/ --port 8080 --no-browser`,
		RunE: action(func(cmd *cobra.Command, paths []string) error {
			page, err := livePage(cmd, paths, needs)
			if err != nil {
				return err
			}
			// The tab does its own analysis, so ours need not stay in memory.
			debug.FreeOSMemory()

			listener, err := listen(port)
			if err != nil {
				return fmt.Errorf("%w. Choose another --port", err)
			}
			ctx, stop := untilInterrupted(cmd.Context())
			defer stop()
			token := rand.Text()
			address := pageAddress(listener, token)
			fmt.Fprintln(cmd.OutOrStdout(), address)
			if !noBrowser {
				defer launchBrowser(address, cmd.ErrOrStderr())()
			}
			return serve(ctx, listener, pageHandler(token, page))
		}),
	}
	cmd.Flags().Uint16Var(&port, "port", 0, "listen on this `PORT`, not on any free one")
	cmd.Flags().BoolVar(&noBrowser, "no-browser", false, "only print the address")
	needs.sides.addFlags(cmd)
	addAssumeFlag(cmd, &needs)
	return cmd
}

func listen(port uint16) (net.Listener, error) {
	return net.Listen("tcp", fmt.Sprintf("127.0.0.1:%d", port))
}

// pageAddress has the token in the query, which a reload keeps. A cookie would
// also be sent to the other users' ports.
func pageAddress(listener net.Listener, token string) string {
	return "http://" + listener.Addr().String() + "/?token=" + token
}

// serve runs until the context ends, which is the normal way to stop it.
func serve(ctx context.Context, listener net.Listener, handler http.Handler) error {
	server := &http.Server{Handler: handler, ReadHeaderTimeout: 10 * time.Second}
	context.AfterFunc(ctx, func() { server.Close() })
	if err := server.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

// pageHandler serves one document, which holds the user's profile, to whoever has the token.
func pageHandler(token string, page []byte) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		header := w.Header()
		header.Set("Cache-Control", "no-store")
		header.Set("Cross-Origin-Resource-Policy", "same-origin")
		header.Set("Referrer-Policy", "no-referrer")
		header.Set("X-Content-Type-Options", "nosniff")
		header.Set("X-Frame-Options", "DENY")
		hasToken := subtle.ConstantTimeCompare([]byte(r.URL.Query().Get("token")), []byte(token)) == 1
		switch {
		case !hasToken || !toLoopback(r) || fromAnotherOrigin(r):
			http.Error(w, "Open the whole address that ccgview printed, with its token.", http.StatusForbidden)
		case r.URL.Path != "/":
			http.NotFound(w, r)
		case r.Method != http.MethodGet && r.Method != http.MethodHead:
			header.Set("Allow", "GET, HEAD")
			http.Error(w, "The page can only be read.", http.StatusMethodNotAllowed)
		default:
			header.Set("Content-Type", "text/html; charset=utf-8")
			_, _ = w.Write(page) // A browser that hangs up needs no answer.
		}
	})
}

// toLoopback keeps out a site whose name was pointed at the loopback address. A tunnel may change the port.
func toLoopback(r *http.Request) bool {
	return slices.Contains([]string{"127.0.0.1", "localhost", "::1"}, (&url.URL{Host: r.Host}).Hostname())
}

// fromAnotherOrigin lets a tab come from elsewhere, as it does from the launch file, but no script or frame.
func fromAnotherOrigin(r *http.Request) bool {
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	isTab := r.Header.Get("Sec-Fetch-Dest") == "document"
	return origin != "" && origin != "http://"+r.Host || !isTab && (site == "cross-site" || site == "same-site")
}
