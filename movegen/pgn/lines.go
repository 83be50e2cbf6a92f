package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxGameBytes bounds a game, and with it a line and a comment.
const maxGameBytes = 4 << 20

var errTooLong = fmt.Errorf("it is longer than %d MiB", maxGameBytes>>20)

// lineReader gives the lines of a file as UTF-8.
type lineReader struct {
	lines *bufio.Scanner
	rest  string // of the current line
	line  int
	ended bool
	// doubt is about the text of the latest line that has one.
	doubt *GameError
}

// ErrEncoding is in the warning about text that may have been read in the wrong encoding.
var ErrEncoding = errors.New("save the file as UTF-8, or name its encoding with a command's --encoding")

func newLineReader(r io.Reader) lineReader {
	// A byte-order mark selects UTF-8 or UTF-16; without one the bytes pass as they are.
	lines := bufio.NewScanner(transform.NewReader(r, encodings.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxGameBytes)
	lines.Split(splitLines)
	return lineReader{lines: lines}
}

// splitLines ends a line at LF, CRLF or a lone CR.
func splitLines(data []byte, atEOF bool) (int, []byte, error) {
	for i, b := range data {
		if b == '\n' {
			break
		}
		if b == '\r' && i+1 < len(data) && data[i+1] != '\n' {
			return i + 1, data[:i], nil
		}
	}
	return bufio.ScanLines(data, atEOF)
}

func (l *lineReader) nextLine() bool {
	l.ended = l.ended || !l.lines.Scan()
	if l.ended {
		l.rest = ""
		return false
	}
	l.rest = l.lines.Text()
	l.line++
	if !utf8.ValidString(l.rest) {
		l.rest, _ = charmap.Windows1252.NewDecoder().String(l.rest) // which takes any byte
		l.doubt = faultAt(l.line, "the text is not UTF-8, and was read as Windows-1252: if %q is wrong, %w", unusualWord(l.rest), ErrEncoding)
	} else if strings.ContainsRune(l.rest, utf8.RuneError) {
		l.doubt = faultAt(l.line, "%q has letters that were lost in decoding: %w", unusualWord(l.rest), ErrEncoding)
	}
	return true
}

// doubtSince returns the doubt about a line from a given one on, or nil.
func (l *lineReader) doubtSince(line int) *GameError {
	if l.doubt == nil || l.doubt.Line < line {
		return nil
	}
	return l.doubt
}

func isBeyondASCII(r rune) bool { return r > unicode.MaxASCII && !unicode.IsSpace(r) }

// unusualWord returns the first word of a line that has more than ASCII.
func unusualWord(line string) string {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return strings.ContainsRune(" \t\"{}[]", r) }) {
		if strings.ContainsFunc(word, isBeyondASCII) {
			return fmt.Sprintf("%.40s", word)
		}
	}
	return ""
}

func (l *lineReader) err() error {
	if errors.Is(l.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: %w", l.line+1, errTooLong)
	}
	return l.lines.Err()
}

func isBlank(r rune) bool {
	return unicode.IsSpace(r) || r == ',' || r == '\ufeff' || r == '\x1a' || r == 0
}

// isFence reports whether a line is the fence around a text from a chat or a forum.
func isFence(line string) bool { return strings.HasPrefix(line, "```") }
