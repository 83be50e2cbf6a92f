package cluster

import (
	"encoding/json"
	"regexp"
	"time"
)

// Each job has a stream of its own, with a subject and a consumer of the same name
// for its batches and for their results. To delete the stream is to withdraw the job.
const (
	formatVersion = 2
	noticeSubject = "alea.jobs"
	workQueue     = "work"
	resultQueue   = "results"

	// tick is how often a coordinator repeats its notice, and a worker says that it is still at a batch.
	tick = time.Second / 2
	// lease is how long a batch stays with a worker that has fallen silent.
	lease = 5 * time.Second
)

type jobID string

var validJobID = regexp.MustCompile(`^[0-9a-f]{16}$`)

func (id jobID) stream() string              { return "alea-" + string(id) }
func (id jobID) subject(queue string) string { return "alea.job." + string(id) + "." + queue }

// notice tells workers of a job.
type notice struct {
	Version int             `json:"version"`
	ID      jobID           `json:"id"`
	Kind    string          `json:"kind"`
	Terms   json.RawMessage `json:"terms"`
	// Attachment is its size in bytes.
	Attachment int      `json:"attachment,omitempty"`
	Barred     []string `json:"barred,omitempty"` // workers whose results were wrong
	Ended      bool     `json:"ended,omitempty"`
}

// heartbeat is a worker's answer to a notice.
type heartbeat struct {
	Worker  string `json:"worker"`
	Slots   int    `json:"slots"`
	Refusal string `json:"refusal,omitempty"`
	// Trouble is why the server does not take a result, and Full whether that is for want of room.
	Trouble string `json:"trouble,omitempty"`
	Full    bool   `json:"full,omitempty"`
	// Fetching says that the attachment is slow to come.
	Fetching bool `json:"fetching,omitempty"`
}

// batch is a piece of work, or with Worker its result.
type batch struct {
	Number int             `json:"number"`
	Body   json.RawMessage `json:"body,omitempty"`
	Worker string          `json:"worker,omitempty"`
	// Failure is why there can be no result.
	Failure string `json:"failure,omitempty"`
}
