// Package web serves a page on which to play and analyse all the games. The
// server keeps no game: each request brings its own, as docs/browser.md describes.
package web

import (
	"bytes"
	"context"
	"embed"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"math/rand/v2"
	"net"
	"net/http"
	"slices"
	"strings"
	"sync"
	"time"

	"github.com/alea-chess/alea/movegen/diagram"
	"github.com/alea-chess/alea/protocol/client"
)

// The limits on what a request may ask for.
const (
	maxRequestBytes = 4 << 20
	maxSteps        = 10_000
	maxGamesInFile  = 500
	maxSearchTime   = time.Minute
	maxReviewTime   = 10 * time.Minute
	// DefaultEngines is how many engines may run at once, unless Config says otherwise.
	DefaultEngines = 4
)

// Config describes a server.
type Config struct {
	Engine client.Command
	// Engines is how many may run at once.
	Engines int
	// Hosts are names beside localhost by which the page may be reached.
	Hosts []string
	// Seed, unless nil, fixes the dice.
	Seed *uint64
}

//go:embed page
var pageFiles embed.FS

type server struct {
	engines *pool
	hosts   []string
	public  bool // it listens beyond loopback

	diceMutex sync.Mutex
	dice      *rand.Rand
}

// Serve answers on the listener until the context ends. It calls ready once the
// engine has been seen to start.
func Serve(ctx context.Context, listener net.Listener, c Config, ready func()) error {
	defer func() { _ = listener.Close() }()
	seed := rand.Uint64()
	if c.Seed != nil {
		seed = *c.Seed
	}
	address, _ := listener.Addr().(*net.TCPAddr)
	s := &server{hosts: c.Hosts, public: address != nil && !address.IP.IsLoopback(), dice: rand.New(rand.NewPCG(seed, 0))}
	var err error
	if s.engines, err = newPool(ctx, c.Engine, c.Engines); err != nil {
		return err
	}
	defer s.engines.close()
	routes, err := s.routes()
	if err != nil {
		return err
	}
	web := &http.Server{
		Handler: s.guard(routes), BaseContext: func(net.Listener) context.Context { return ctx },
		ReadHeaderTimeout: 10 * time.Second, IdleTimeout: 2 * time.Minute,
	}
	defer context.AfterFunc(ctx, func() { _ = web.Close() })()
	ready()
	if err := web.Serve(listener); !errors.Is(err, http.ErrServerClosed) {
		return err
	}
	return nil
}

func (s *server) routes() (http.Handler, error) {
	files, err := fs.Sub(pageFiles, "page")
	if err != nil {
		return nil, err
	}
	index, err := fs.ReadFile(files, "index.html")
	if err != nil {
		return nil, err
	}
	index = bytes.Replace(index, []byte("<!--pieces-->"), []byte(diagram.Pieces), 1)
	mux, static := http.NewServeMux(), http.FileServerFS(files)
	mux.HandleFunc("GET /{$}", func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "index.html", time.Time{}, bytes.NewReader(index))
	})
	mux.HandleFunc("GET /", func(w http.ResponseWriter, r *http.Request) {
		if strings.HasSuffix(r.URL.Path, ".js") {
			w.Header().Set("Content-Type", "text/javascript; charset=utf-8") // Windows' registry may say otherwise
		}
		static.ServeHTTP(w, r)
	})
	mux.Handle("POST /api/about", endpoint(s.about))
	mux.Handle("POST /api/view", endpoint(s.view))
	mux.Handle("POST /api/roll", endpoint(s.roll))
	mux.Handle("POST /api/read", endpoint(s.read))
	mux.Handle("POST /api/choose", endpoint(s.choose))
	mux.Handle("POST /api/analyse", endpoint(s.analyse))
	mux.Handle("POST /api/review", endpoint(s.review))
	mux.Handle("POST /api/load", endpoint(s.load))
	mux.Handle("POST /api/save", endpoint(s.save))
	return mux, nil
}

// guard keeps other sites' pages out, also those that point their own name at this machine.
func (s *server) guard(next http.Handler) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		h := w.Header()
		h.Set("Content-Security-Policy", "default-src 'self'; base-uri 'none'; form-action 'none'; frame-ancestors 'none'")
		h.Set("X-Content-Type-Options", "nosniff")
		h.Set("Cache-Control", "no-cache")
		switch origin := r.Header.Get("Origin"); {
		case !s.isOwnHost(r.Host):
			http.Error(w, fmt.Sprintf("the host %.80q is not this server's; alea serve --allow-host admits a name", r.Host), http.StatusForbidden)
		case origin != "" && !strings.EqualFold(origin, "http://"+r.Host) && !strings.EqualFold(origin, "https://"+r.Host):
			http.Error(w, fmt.Sprintf("requests from %.80q are refused", origin), http.StatusForbidden)
		default:
			next.ServeHTTP(w, r)
		}
	})
}

func (s *server) isOwnHost(host string) bool {
	if name, _, err := net.SplitHostPort(host); err == nil {
		host = name
	}
	if ip := net.ParseIP(strings.Trim(host, "[]")); ip != nil && (ip.IsLoopback() || s.public) {
		return true
	}
	return strings.EqualFold(host, "localhost") || slices.ContainsFunc(s.hosts, func(own string) bool { return strings.EqualFold(own, host) })
}

// reply writes the answer to a request: one JSON value on each line.
type reply struct {
	w     http.ResponseWriter
	begun bool
}

// transferTime bounds the wait for a browser to send or take one message.
const transferTime = 30 * time.Second

// send ignores a failure: that ends the request's context, and so the work.
func (r *reply) send(message any) {
	control := http.NewResponseController(r.w)
	_ = control.SetWriteDeadline(time.Now().Add(transferTime))
	_ = json.NewEncoder(r.w).Encode(message)
	_ = control.Flush()
	r.begun = true
}

func (r *reply) fail(err error) {
	status := http.StatusBadRequest
	if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
		status, err = http.StatusRequestEntityTooLarge, fmt.Errorf("a request may have %d MiB at most", maxRequestBytes>>20)
	} else if _, isEngines := errors.AsType[engineError](err); isEngines {
		status = http.StatusServiceUnavailable
	}
	if !r.begun {
		r.w.WriteHeader(status)
	}
	r.send(map[string]string{"error": err.Error()})
}

// endpoint serves a function that returns its last message, and may send others before.
func endpoint[Request any](handle func(ctx context.Context, request *Request, send func(any)) (any, error)) http.Handler {
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		answer, request := &reply{w: w}, new(Request)
		err := decode(w, r, request)
		var last any
		if err == nil {
			last, err = handle(r.Context(), request, answer.send)
		}
		if err != nil {
			answer.fail(err)
			return
		}
		answer.send(last)
	})
}

func decode(w http.ResponseWriter, r *http.Request, request any) error {
	control := http.NewResponseController(w)
	_ = control.SetReadDeadline(time.Now().Add(transferTime))
	// The server notices a closed tab only once the body has been read to its end.
	body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxRequestBytes))
	if err != nil {
		return err
	}
	_ = control.SetReadDeadline(time.Time{})
	if err := json.Unmarshal(body, request); err != nil {
		return fmt.Errorf("the request is no JSON of the right form: %w", err)
	}
	return nil
}
