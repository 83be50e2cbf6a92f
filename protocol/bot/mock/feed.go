package mock

import (
	"encoding/json"
	"net/http"
	"time"
)

const keepAlive = 25 * time.Second

// feed is the open streams of an account or a game. It replays nothing.
type feed map[chan []byte]bool

// publish ends a stream by closing its channel, and silences one with a nil line.
func (s *Server) publish(f feed, name string, body object) {
	line := eventLine(name, body)
	for stream := range f {
		switch {
		case s.happens("dropped streams", s.Faults.Drop) || len(stream) > cap(stream)-2:
			stream <- line[:len(line)/2]
			close(stream)
			delete(f, stream)
		case s.happens("silent streams", s.Faults.Silence):
			stream <- nil
			delete(f, stream)
		default:
			stream <- line
			if name == "GameEnded" {
				close(stream)
				delete(f, stream)
			}
		}
	}
}

func eventLine(name string, body object) []byte {
	text, _ := json.Marshal(object{name: body})
	return append(text, '\n')
}

// stream adds a route. Under the lock, open returns the feed, or nil for none, and perhaps a first line.
func (s *Server) stream(pattern string, open func(r *http.Request) (feed, []byte)) {
	s.routes.HandleFunc(pattern, func(w http.ResponseWriter, r *http.Request) {
		if !isAuthorized(w, r) {
			return
		}
		var (
			f     feed
			line  []byte
			lines = make(chan []byte, 256)
		)
		s.locked(func() {
			f, line = open(r)
			if f != nil {
				f[lines] = true
			}
		})
		if f == nil {
			w.WriteHeader(http.StatusNotFound)
			return
		}
		defer s.locked(func() { delete(f, lines) })
		w.Header().Set("Content-Type", "application/x-ndjson")
		for isOpen := true; isOpen; {
			_, _ = w.Write(line)
			_ = http.NewResponseController(w).Flush()
			select {
			case <-r.Context().Done():
				return
			case <-time.After(keepAlive):
				line = []byte("\n")
			case line, isOpen = <-lines:
				if isOpen && line == nil {
					<-r.Context().Done()
					return
				}
			}
		}
	})
}
