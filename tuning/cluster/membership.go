package cluster

import (
	"encoding/json"
	"fmt"
	"unicode"
)

// membership is what a coordinator knows of its workers, from their answers to its notices.
type membership struct {
	note    func(string)
	members map[string]member
	said    map[string]bool
	slots   int
	ticks   int
	// toldOfNone is set once the user has been told that no worker is there.
	toldOfNone bool
	// full is set when the server has had no room for a message, until room is made.
	full bool
}

type member struct{ slots, heard int }

const (
	// absence is the number of ticks after which a silent worker counts as gone.
	absence  = 6
	maxSlots = 1024
)

func newMembership(note func(string)) membership {
	return membership{note: note, members: map[string]member{}, said: map[string]bool{}}
}

func (w *membership) noteOnce(message string) {
	if !w.said[message] {
		w.said[message] = true
		w.note(message)
	}
}

func (w *membership) hear(answer []byte) {
	var r heartbeat
	if json.Unmarshal(answer, &r) != nil {
		return
	}
	w.slots -= w.members[r.Worker].slots
	w.full = w.full || r.Full
	if r.Refusal != "" {
		delete(w.members, r.Worker)
		w.noteOnce(fmt.Sprintf("worker %.80q refuses the job: %s", r.Worker, printable(r.Refusal)))
		return
	}
	if r.Trouble != "" && !r.Full {
		w.noteOnce(fmt.Sprintf("worker %.80q cannot store a result, and will try again: %s", r.Worker, printable(r.Trouble)))
	}
	if r.Fetching {
		w.noteOnce(fmt.Sprintf("worker %.80q is still fetching the weights, and will play once it has them", r.Worker))
	}
	w.members[r.Worker] = member{max(1, min(r.Slots, maxSlots)), w.ticks}
	w.slots += w.members[r.Worker].slots
	if w.toldOfNone {
		w.toldOfNone = false
		w.note(fmt.Sprintf("worker %.80q has joined", r.Worker))
	}
}

// expire drops the workers that have fallen silent. It is called at every tick.
func (w *membership) expire() {
	w.ticks++
	for name, m := range w.members {
		if w.ticks-m.heard > absence {
			w.slots -= m.slots
			delete(w.members, name)
		}
	}
	if w.slots == 0 && w.ticks >= absence && !w.toldOfNone {
		w.toldOfNone = true
		w.note("no worker takes this job; waiting for one (alea worker --help tells how to start it)")
	}
}

// printable keeps another machine's text from steering the terminal.
func printable(text string) string {
	runes := []rune(fmt.Sprintf("%.500s", text))
	for i, r := range runes {
		if !unicode.IsPrint(r) {
			runes[i] = ' '
		}
	}
	return string(runes)
}
