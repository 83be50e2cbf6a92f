package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/tuning/match"
)

// redrawInterval also bounds how long a terminal that has changed its size waits for standings that fit.
const redrawInterval = 200 * time.Millisecond

// liveMatch shows how a match goes: as standings that a terminal redraws, else in plain lines.
type liveMatch struct {
	plain  *progress // nil on a terminal
	screen *screen

	mutex      sync.Mutex // since notes come from any goroutine
	latest     *match.Result
	timer      *time.Timer // nil once the standings are gone
	began      time.Time
	doneBefore int // by the run that this one resumes
}

// newLiveMatch redraws nothing where others write too, as a log does.
func newLiveMatch(out io.Writer, isShared bool) *liveMatch {
	l := &liveMatch{screen: newScreen(out)}
	if l.screen.terminal == nil || isShared {
		l.plain = &progress{out: out, unit: "games"}
	}
	return l
}

func (l *liveMatch) update(r match.Result) {
	if l.plain != nil {
		l.plain.update(r.Played, r.Planned, report.MatchLine(&r))
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.latest == nil {
		l.began, l.doneBefore, l.timer = time.Now(), r.Played, time.AfterFunc(0, l.redraw)
	}
	l.latest = &r
}

func (l *liveMatch) redraw() {
	l.mutex.Lock()
	defer l.mutex.Unlock()
	if l.timer == nil {
		return
	}
	r := l.latest
	heading := fmt.Sprintf("%d games", r.Played)
	if r.Planned > r.Played {
		heading = fmt.Sprintf("%d of %d games", r.Played, r.Planned)
		if r.Played > l.doneBefore {
			heading += fmt.Sprintf(", %v left", timeLeft(l.began, r.Played-l.doneBefore, r.Planned-r.Played))
		}
	}
	width, height := l.screen.size()
	l.screen.preview(report.LiveMatch(r, heading, width, height))
	l.timer.Reset(redrawInterval)
}

// note prints a message that stays.
func (l *liveMatch) note(message string) {
	if l.plain != nil {
		l.plain.note(message)
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	_ = l.screen.print(message + "\n") // a failure to show it is no reason to stop the games
}

func (l *liveMatch) finish(last *match.Result) {
	if l.plain != nil {
		if last.Engines != nil {
			l.update(*last) // which a sparing match may have left out
		}
		l.plain.finish()
		return
	}
	l.mutex.Lock()
	defer l.mutex.Unlock()
	l.timer, _ = nil, l.screen.print("")
}
