// Package play serves the page of "nqueens play", and answers its questions with the library. It keeps
// no state: each request has its whole position.
package play

import (
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/url"
	"path"
	"strconv"
	"strings"
	"time"

	"example.com/nqueens/bitsolve/puzzle"
	"example.com/nqueens/cmd/nqueens/internal/play/film"
	"example.com/nqueens/cmd/nqueens/internal/play/page"
)

const (
	maxRequestBytes = 16 << 10 // a position has at most 8 KiB
	maxQuestions    = 4        // that are worked on at once
	thinkingTime    = 2 * time.Second
)

// A Server listens on the loopback address.
type Server struct {
	listener  net.Listener
	opening   *puzzle.Puzzle
	threads   int
	questions chan struct{}
}

// Listen takes the puzzle that the page opens with, and a free port if port is 0. Threads are those of each
// question; 0 means all.
func Listen(opening *puzzle.Puzzle, port, threads int) (*Server, error) {
	if opening.N() < MinN || opening.N() > MaxN {
		return nil, fmt.Errorf("the page takes n from %d to %d, not %d", MinN, MaxN, opening.N())
	}
	listener, err := net.Listen("tcp", net.JoinHostPort("127.0.0.1", strconv.Itoa(port)))
	if err != nil {
		return nil, err
	}
	return &Server{listener, opening, threads, make(chan struct{}, maxQuestions)}, nil
}

// URL is the address of the page with the opening puzzle.
func (s *Server) URL() string {
	return "http://" + s.listener.Addr().String() + "/?" + queryOf(s.opening, "")
}

// Serve returns the error of ctx once that has ended.
func (s *Server) Serve(ctx context.Context) error {
	server := &http.Server{
		Handler: s.handler(), BaseContext: func(net.Listener) context.Context { return ctx }, MaxHeaderBytes: maxRequestBytes,
		ReadTimeout: 5 * time.Second, WriteTimeout: 15 * time.Second, IdleTimeout: 30 * time.Second,
	}
	defer context.AfterFunc(ctx, func() { _ = server.Close() })()
	if err := server.Serve(s.listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return ctx.Err()
}

func (s *Server) handler() http.Handler {
	routes := http.NewServeMux()
	routes.Handle("GET /", s.withGivens(pageFiles()))
	routes.HandleFunc("GET /api/about", s.about)
	routes.Handle("GET /api/hint", s.question(s.hint))
	routes.Handle("GET /api/finish", s.question(s.finish))
	routes.Handle("GET /api/generate", s.question(generate))
	routes.Handle("GET /api/reel", s.question(reel))
	routes.Handle("GET /api/puzzle", s.question(puzzleFile))
	routes.Handle("GET /api/svg", s.question(pictureFile))
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Security-Policy", "default-src 'self'; frame-ancestors 'none'; base-uri 'none'; form-action 'none'")
		w.Header().Set("X-Content-Type-Options", "nosniff")
		w.Header().Set("Cache-Control", "no-store")
		switch {
		case !isOurs(r):
			http.Error(w, "This server answers only its own page, at 127.0.0.1 or localhost.", http.StatusForbidden)
		case r.ContentLength != 0 && r.Method == http.MethodGet:
			http.Error(w, "A request may have no body.", http.StatusRequestEntityTooLarge)
		default:
			routes.ServeHTTP(w, r)
		}
	})
}

// withGivens sends a browser on from the address of URL to one that marks the puzzle's queens and blocks as given.
// URL cannot be that address itself, as scripts may read what the command prints.
func (s *Server) withGivens(files http.Handler) http.HandlerFunc {
	printed, marked := "/?"+queryOf(s.opening, ""), "/?"+queryOf(s.opening, givenPrefix)
	return func(w http.ResponseWriter, r *http.Request) {
		if r.URL.RequestURI() == printed && printed != marked {
			http.Redirect(w, r, marked, http.StatusFound)
		} else {
			files.ServeHTTP(w, r)
		}
	}
}

// about gives the port too, as a page that came through a forwarded one cannot see it.
func (s *Server) about(w http.ResponseWriter, _ *http.Request) {
	_, port, _ := net.SplitHostPort(s.listener.Addr().String())
	writeJSON(w, map[string]any{"methods": film.Methods(), "port": port})
}

// pageFiles serves the page. It sets the content types itself, because Go would ask the system for them, and
// the Windows registry often calls a script text/plain, which browsers refuse to run.
func pageFiles() http.HandlerFunc {
	files := http.FileServerFS(page.Files)
	mediaTypes := map[string]string{
		"":     "text/html; charset=utf-8", // "/" stands for index.html
		".css": "text/css; charset=utf-8",
		".js":  "text/javascript; charset=utf-8",
		".svg": "image/svg+xml",
	}
	return func(w http.ResponseWriter, r *http.Request) {
		if mediaType, known := mediaTypes[path.Ext(r.URL.Path)]; known {
			w.Header().Set("Content-Type", mediaType)
		}
		files.ServeHTTP(w, r)
	}
}

// isOurs reports whether a request comes from our own page. Another site could otherwise use the server,
// either by pointing a host name of its own at 127.0.0.1, or by sending requests from one of its pages.
// Any port will do, as a forwarded one differs from ours.
func isOurs(r *http.Request) bool {
	name := (&url.URL{Host: r.Host}).Hostname()
	isLoopback := strings.EqualFold(name, "localhost") || net.ParseIP(name).IsLoopback()
	origin, site := r.Header.Get("Origin"), r.Header.Get("Sec-Fetch-Site")
	return isLoopback && (origin == "" || origin == "http://"+r.Host) &&
		(site == "" || site == "none" || site == "same-origin" || r.URL.Path == "/") // a link to a position is welcome
}

// A file is an answer that is to be saved, and is not JSON.
type file struct {
	name, mediaType string
	text            []byte
}

// question limits an answer in time, and the answers in number. Any error is the request's fault.
func (s *Server) question(answer func(context.Context, url.Values) (any, error)) http.HandlerFunc {
	return func(w http.ResponseWriter, r *http.Request) {
		select {
		case s.questions <- struct{}{}:
			defer func() { <-s.questions }()
		case <-time.After(thinkingTime / 4): // for cancelled ones to end
			http.Error(w, "There are too many questions at once. Try again.", http.StatusTooManyRequests)
			return
		}
		ctx, cancel := context.WithTimeout(r.Context(), thinkingTime)
		defer cancel()
		var result any
		query, err := url.ParseQuery(r.URL.RawQuery)
		if err == nil {
			result, err = answer(ctx, query)
		}
		switch saved, isFile := result.(file); {
		case err != nil:
			http.Error(w, err.Error(), http.StatusBadRequest)
		case isFile:
			w.Header().Set("Content-Type", saved.mediaType)
			w.Header().Set("Content-Disposition", "attachment; filename="+saved.name)
			_, _ = w.Write(saved.text) // a client that has left needs no more
		default:
			writeJSON(w, result)
		}
	}
}

func writeJSON(w http.ResponseWriter, value any) {
	w.Header().Set("Content-Type", "application/json")
	_ = json.NewEncoder(w).Encode(value) // a client that has left needs no more
}
