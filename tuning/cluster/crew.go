package cluster

import (
	"encoding/json"
	"fmt"
	"unicode"
)

// crew is what a coordinator knows of its workers, from their answers to its notices.
type crew struct {
	note    func(string)
	members map[string]member
	said    map[string]bool
	slots   int
	ticks   int
	// lonely is set once the user has been told that no worker is there.
	lonely bool
	// full is set when the server has had no room for a message, until room is made.
	full bool
}

type member struct{ slots, heard int }

const (
	// absence is the number of ticks after which a silent worker counts as gone.
	absence  = 6
	maxSlots = 1024
)

func newCrew(note func(string)) crew {
	return crew{note: note, members: map[string]member{}, said: map[string]bool{}}
}

func (c *crew) noteOnce(message string) {
	if !c.said[message] {
		c.said[message] = true
		c.note(message)
	}
}

func (c *crew) hear(answer []byte) {
	var r roster
	if json.Unmarshal(answer, &r) != nil {
		return
	}
	c.slots -= c.members[r.Worker].slots
	if r.Refusal != "" {
		delete(c.members, r.Worker)
		c.noteOnce(fmt.Sprintf("worker %.80q refuses the job: %s", r.Worker, printable(r.Refusal)))
		return
	}
	c.full = c.full || r.Full
	if r.Trouble != "" && !r.Full {
		c.noteOnce(fmt.Sprintf("worker %.80q cannot store a result, and will try again: %s", r.Worker, printable(r.Trouble)))
	}
	if r.Fetching {
		c.noteOnce(fmt.Sprintf("worker %.80q is still fetching the weights, and will play once it has them", r.Worker))
	}
	c.members[r.Worker] = member{max(1, min(r.Slots, maxSlots)), c.ticks}
	c.slots += c.members[r.Worker].slots
	if c.lonely {
		c.lonely = false
		c.note(fmt.Sprintf("worker %.80q has joined", r.Worker))
	}
}

// muster is called at every tick.
func (c *crew) muster() {
	c.ticks++
	for name, m := range c.members {
		if c.ticks-m.heard > absence {
			c.slots -= m.slots
			delete(c.members, name)
		}
	}
	if c.slots == 0 && c.ticks >= absence && !c.lonely {
		c.lonely = true
		c.note("no worker takes this job; waiting for one (alea worker --help tells how to start it)")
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
