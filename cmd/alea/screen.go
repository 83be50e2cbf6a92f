package main

import (
	"fmt"
	"io"
	"os"
	"strings"

	"golang.org/x/term"

	"github.com/alea-chess/alea/protocol/report"
)

// terminalOf returns the file behind a writer, if that is a terminal.
func terminalOf(out io.Writer) (*os.File, bool) {
	file, isFile := out.(*os.File)
	return file, isFile && term.IsTerminal(int(file.Fd()))
}

// screen is standard output, with a part at the end that a terminal redraws.
type screen struct {
	report.Terminal
	out      io.Writer
	terminal *os.File // nil if nothing can be redrawn
	live     int      // lines of the part to redraw
}

func newScreen(out io.Writer) *screen {
	s := &screen{out: out}
	if file, ok := terminalOf(out); ok && os.Getenv("TERM") != "dumb" && enableEscapes(file) {
		s.terminal, s.Color = file, os.Getenv("NO_COLOR") == ""
	}
	return s
}

// size returns the columns and lines that a preview may have. The cursor takes a line, and some terminals tell no size.
func (s *screen) size() (width, height int) {
	width, height, err := term.GetSize(int(s.terminal.Fd()))
	if err != nil || width < 1 || height < 2 {
		return 80, 23
	}
	return width, height - 1
}

// preview shows a text until the next one replaces it.
func (s *screen) preview(text string) {
	if s.terminal == nil {
		return
	}
	// Lines that wrapped, or scrolled off the top, could not be erased.
	const noWrap, wrap = "\x1b[?7l", "\x1b[?7h"
	lines := strings.SplitAfter(text, "\n")
	_, height := s.size()
	text = strings.Join(lines[:min(len(lines), height)], "")
	_ = s.print(noWrap + text + wrap) // the final print reports a failure
	s.live = strings.Count(text, "\n")
}

// print shows a text for good.
func (s *screen) print(text string) error {
	if s.live > 0 {
		// It erases from the second column on, since tmux takes that from the top corner for a screen to keep in its history.
		text, s.live = fmt.Sprintf("\r\x1b[%dA \x1b[J\r%s", s.live, text), 0
	}
	_, err := io.WriteString(s.out, text)
	return err
}
