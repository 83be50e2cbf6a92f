package web

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"net/http"
	"time"

	"github.com/alea-chess/alea/protocol/engine"
)

const (
	maxRequestBytes = 4 << 20
	// maxLibraryBytes is for the routes that carry many games.
	maxLibraryBytes = 64 << 20
)

// endpoint serves a route of the API. The answer is one JSON value on each line.
func (s *server) endpoint(route string) http.Handler {
	limit := int64(maxRequestBytes)
	if route == "import" || route == "export" {
		limit = maxLibraryBytes
	}
	return http.HandlerFunc(func(w http.ResponseWriter, r *http.Request) {
		w.Header().Set("Content-Type", "application/json")
		answer := &reply{w: w, transferTime: s.transferTime}
		// The server notices a closed tab only once the body has been read to its end.
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, limit))
		var last any
		if err == nil {
			_ = http.NewResponseController(w).SetReadDeadline(time.Time{})
			last, err = s.service.Call(r.Context(), route, body, answer.send)
		}
		if err != nil {
			answer.fail(err)
			return
		}
		answer.send(last)
	})
}

type reply struct {
	w            http.ResponseWriter
	transferTime time.Duration
	begun        bool
}

// send ignores a failure: that ends the request's context, and so the work.
func (r *reply) send(message any) {
	control := http.NewResponseController(r.w)
	_ = control.SetWriteDeadline(time.Now().Add(r.transferTime))
	_ = json.NewEncoder(r.w).Encode(message)
	_ = control.Flush()
	r.begun = true
}

func (r *reply) fail(err error) {
	status, message := http.StatusBadRequest, map[string]any{"error": err.Error()}
	tooLarge, isTooLarge := errors.AsType[*http.MaxBytesError](err)
	_, isEngines := errors.AsType[engine.UnavailableError](err)
	switch {
	case isTooLarge:
		status, message["error"] = http.StatusRequestEntityTooLarge, fmt.Sprintf("a request may have %d MiB at most", tooLarge.Limit>>20)
	case isEngines:
		status, message["unavailable"] = http.StatusServiceUnavailable, true // an answer that has begun has no status left
	}
	if !r.begun {
		r.w.WriteHeader(status)
	}
	r.send(message)
}
