package pgn

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	encodings "golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"
)

// maxGameBytes bounds a game, and with it a line, a comment and the nesting of variations.
const maxGameBytes = 4 << 20

var errTooLong = fmt.Errorf("it is longer than %d MiB", maxGameBytes>>20)

type tokenType uint8

const (
	endOfInput tokenType = iota
	tagToken             // text is the name
	numberToken
	wordToken
	commentToken
	resultToken
	faultToken // text says what is wrong
)

type token struct {
	kind        tokenType
	text, value string
	line        int
}

// lexer splits PGN into tokens, and leaves out variations and annotation glyphs.
type lexer struct {
	lines   *bufio.Scanner
	rest    string // of the current line
	line    int
	fresh   bool // nothing of the line has been taken
	nesting int
	ended   bool
}

func newLexer(r io.Reader) *lexer {
	// A byte-order mark selects UTF-8 or UTF-16; without one the bytes pass as they are.
	lines := bufio.NewScanner(transform.NewReader(r, encodings.BOMOverride(transform.Nop)))
	lines.Buffer(nil, maxGameBytes)
	lines.Split(splitLines)
	return &lexer{lines: lines}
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

func (l *lexer) nextLine() bool {
	if l.ended = l.ended || !l.lines.Scan(); l.ended {
		l.rest = ""
		return false
	}
	l.rest, l.fresh = l.lines.Text(), true
	if !utf8.ValidString(l.rest) {
		l.rest, _ = charmap.Windows1252.NewDecoder().String(l.rest) // which takes any byte
	}
	if l.line++; strings.HasPrefix(l.rest, "```") {
		l.rest = "" // the fence around a text from a chat or a forum
	}
	return true
}

func (l *lexer) err() error {
	if errors.Is(l.lines.Err(), bufio.ErrTooLong) {
		return fmt.Errorf("line %d: %w", l.line+1, errTooLong)
	}
	return l.lines.Err()
}

var (
	tagPattern = regexp.MustCompile(`^\[\s*(\w+)\s*"((?:[^"\\]|\\.)*)"\s*\]`)
	// Many programs leave quotes and backslashes in a value unescaped, and word processors curl the quotes.
	looseTagPattern = regexp.MustCompile(`^\[\s*(\w+)\s*["“](.*)["”]\s*\]\s*$`)
	gameStart       = regexp.MustCompile(`^\[Event "[^}]*"\]\s*$`)
	numberPattern   = regexp.MustCompile(`^(\d+\s?[.…]+|[.…]+)`)
	resultPattern   = regexp.MustCompile(`^(1[-–]0|0[-–]1|1/2[-–]1/2|½[-–]½|\*)$`)
	glyphPattern    = regexp.MustCompile(`^([!?]+|e\.p\.|[+=±∓⩲⩱∞]|\+[-=]|[-=]\+|[-+=]/[-+=])$`)
	tagUnescapes    = strings.NewReplacer(`\\`, `\`, `\"`, `"`)
)

func isBlank(r rune) bool { return unicode.IsSpace(r) || r == ',' || r == '\ufeff' || r == '\x1a' }

// skipBlanks moves to the next thing to read, and reports whether there is one.
func (l *lexer) skipBlanks() bool {
	for {
		if l.fresh && strings.HasPrefix(l.rest, "%") {
			l.rest = ""
		}
		if l.rest = strings.TrimLeftFunc(l.rest, isBlank); l.rest != "" {
			return true
		}
		if !l.nextLine() {
			return false
		}
	}
}

// skipTitles skips lines that begin with no part of a game.
func (l *lexer) skipTitles() {
	for l.skipBlanks() && l.fresh {
		word := l.rest[:l.wordEnd()]
		if strings.ContainsAny(l.rest[:1], "[{") || numberPattern.MatchString(l.rest) || resultPattern.MatchString(word) || looksLikeStep(word) {
			return
		}
		l.rest = ""
	}
}

func (l *lexer) wordEnd() int {
	if end := strings.IndexFunc(l.rest, func(r rune) bool { return isBlank(r) || strings.ContainsRune("{}()[;$", r) }); end >= 0 {
		return end
	}
	return len(l.rest)
}

func (l *lexer) next() token {
	for l.skipBlanks() {
		if l.nesting > 0 && l.fresh && looseTagPattern.MatchString(l.rest) {
			break
		}
		if t, ok := l.take(); ok && l.nesting == 0 {
			return t
		}
	}
	if l.nesting > 0 {
		l.nesting = 0
		return token{kind: faultToken, text: "a variation is not closed", line: l.line}
	}
	return token{line: l.line}
}

// take consumes what comes next, and reports whether that is a token.
func (l *lexer) take() (t token, ok bool) {
	t.line, l.fresh = l.line, false
	first := l.rest[0]
	switch first {
	case '[':
		return l.takeTag(), true
	case '{':
		return l.takeComment(), true
	case ';':
		t.kind, t.text, l.rest = commentToken, l.rest[1:], ""
		return t, true
	case '(':
		l.nesting, l.rest = l.nesting+1, l.rest[1:]
		return t, false
	case ')', '}':
		if l.rest = l.rest[1:]; first == ')' && l.nesting > 0 {
			l.nesting--
			return t, false
		}
		t.kind, t.text = faultToken, fmt.Sprintf("%q closes nothing", first)
		return t, true
	}
	if number := numberPattern.FindString(l.rest); number != "" {
		t.kind, t.text, l.rest = numberToken, number, l.rest[len(number):]
		return t, true
	}
	l.rest = strings.TrimPrefix(l.rest, "$")
	end := l.wordEnd()
	t.kind, t.text, l.rest = wordToken, l.rest[:end], l.rest[end:]
	if resultPattern.MatchString(t.text) {
		t.kind = resultToken
	}
	return t, first != '$' && !glyphPattern.MatchString(t.text)
}

func (l *lexer) takeTag() token {
	parts := tagPattern.FindStringSubmatch(l.rest)
	if parts == nil {
		parts = looseTagPattern.FindStringSubmatch(l.rest)
	}
	if parts == nil {
		// A tag without a name, so that the fault stays with the game whose tags these are.
		t := token{kind: tagToken, value: l.rest, line: l.line}
		l.rest = ""
		return t
	}
	l.rest = l.rest[len(parts[0]):]
	return token{tagToken, parts[1], tagUnescapes.Replace(parts[2]), l.line}
}

func (l *lexer) takeComment() token {
	var text strings.Builder
	began := l.line
	for l.rest = l.rest[1:]; ; {
		part, rest, closed := strings.Cut(l.rest, "}")
		if text.Len() < maxGameBytes {
			text.WriteString(part + " ")
		}
		if closed {
			l.rest, l.fresh = rest, false
			return token{kind: commentToken, text: text.String(), line: began}
		}
		if !l.nextLine() || gameStart.MatchString(l.rest) {
			return token{kind: faultToken, text: "a comment is not closed", line: began}
		}
	}
}
