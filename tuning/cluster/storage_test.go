package cluster

import (
	"encoding/json"
	"testing"

	"github.com/nats-io/nats.go/jetstream"
)

// A job whose batches fill the store meets no refusal itself while all slots hold another job's results.
func TestEveryJobMakesRoomInAStoreThatTheyShare(t *testing.T) {
	for code, shared := range map[jetstream.ErrorCode]bool{10002: true, 10047: true, streamFull: false} {
		stuck, waiting, refused := &assignment{trouble: &jetstream.APIError{ErrorCode: code}}, &assignment{}, &assignment{refusal: "no such engine"}
		w := worker{jobs: []*assignment{stuck, waiting, refused}}
		for i, a := range w.jobs {
			answer, _ := json.Marshal(w.heartbeatFor(a))
			coordinator := newMembership(func(string) {})
			coordinator.hear(answer)
			if want := shared || a == stuck; coordinator.full != want {
				t.Errorf("code %d, job %d: makes room is %v, want %v", code, i, coordinator.full, want)
			}
		}
	}
}
