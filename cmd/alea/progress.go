package main

import (
	"fmt"
	"io"
	"sync"
	"time"

	"github.com/schollz/progressbar/v3"
)

const plainLineInterval = 10 * time.Second

// progress shows how a long job goes: as a bar on a terminal, else in plain
// lines. A failure to show it is no reason to stop the job, and is ignored.
type progress struct {
	mutex    sync.Mutex // since notes come from any goroutine
	out      io.Writer
	unit     string
	terminal bool
	bar      *progressbar.ProgressBar

	began, printed time.Time
	doneBefore     int // by the run that this one resumes
	latest         string
}

func newProgress(out io.Writer, unit string) *progress {
	_, isTerminal := terminalOf(out)
	return &progress{out: out, unit: unit, terminal: isTerminal}
}

// update shows that so much is done, of a total that is 0 if unknown.
func (p *progress) update(done, total int, status string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.began.IsZero() {
		p.began, p.printed, p.doneBefore = time.Now(), time.Now(), done
		if p.terminal {
			p.bar = newBar(p.out, done, total)
		}
	}
	if p.terminal {
		p.bar.Describe(status)
		_ = p.bar.Set(done)
		return
	}
	p.latest = fmt.Sprintf("%d %s: %s", done, p.unit, status)
	if total > done && done > p.doneBefore {
		p.latest = fmt.Sprintf("%d of %d %s: %s, %v left", done, total, p.unit, status, timeLeft(p.began, done-p.doneBefore, total-done))
	}
	if time.Since(p.printed) >= plainLineInterval {
		p.flush()
	}
}

func timeLeft(began time.Time, done, toDo int) time.Duration {
	return time.Duration(float64(time.Since(began)) * float64(toDo) / float64(done)).Round(time.Second)
}

func newBar(out io.Writer, done, total int) *progressbar.ProgressBar {
	if total <= done {
		total = -1 // a spinner
	}
	bar := progressbar.NewOptions(total, progressbar.OptionSetWriter(out), progressbar.OptionShowCount(), progressbar.OptionFullWidth(),
		progressbar.OptionThrottle(100*time.Millisecond), progressbar.OptionClearOnFinish(), progressbar.OptionSetSpinnerChangeInterval(0))
	_ = bar.Set(done)
	return bar
}

func (p *progress) flush() {
	if p.latest != "" {
		_, _ = fmt.Fprintln(p.out, p.latest)
	}
	p.printed, p.latest = time.Now(), ""
}

// note prints a line that stays.
func (p *progress) note(message string) {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	_, _ = fmt.Fprintln(p.out, message)
}

// abandon is finish for a job whose last state is of no interest.
func (p *progress) abandon() {
	p.latest = ""
	p.finish()
}

func (p *progress) finish() {
	p.mutex.Lock()
	defer p.mutex.Unlock()
	if p.bar != nil {
		_ = p.bar.Clear()
	}
	p.flush()
}
