package pgn

import (
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"strings"
)

// A history is the JSON in which a server with Fortemate's Bot API gives a finished game.
// This file finds histories in a text; history.go makes games of them.

var (
	historyStart = regexp.MustCompile(`^(\[\s*)?\{\s*"[a-z]\w*"\s*:`)
	// JSON that is laid out for people has its opening brackets on lines of their own.
	openingBrackets = regexp.MustCompile(`^(\[\s*|\[?\s*\{\s*)$`)
)

// historyQueue is what a Reader keeps between the games of histories.
type historyQueue struct {
	games  []*Game    // the later parts of a history
	doubt  *GameError // about their encoding
	inList bool
}

// atHistory reports whether the next game comes from a history.
func (r *Reader) atHistory() bool {
	l := r.lexer
	if len(r.histories.games) > 0 {
		return true
	}
	for len(l.returned) == 0 && l.skipBlanks() {
		switch {
		case r.histories.inList && l.rest[0] == ']':
			l.rest, r.histories.inList = l.rest[1:], false
		case l.fresh && !beginsGame(l.rest) && !holdsBoard(l.rest) && !tagEnd.MatchString(l.rest):
			l.rest = "" // a title
		default:
			return l.atJSON()
		}
	}
	return false
}

// atJSON tells a JSON object from a comment, which also begins with a brace.
func (l *lexer) atJSON() bool {
	for openingBrackets.MatchString(l.rest) {
		brackets := strings.TrimSpace(l.rest)
		more := l.nextLine()
		l.rest = brackets + " " + l.rest
		if !more {
			break
		}
	}
	return historyStart.MatchString(l.rest)
}

func (r *Reader) readHistory() (*Game, error) {
	r.games++
	queue := &r.histories
	if len(queue.games) == 0 {
		if rest, isList := strings.CutPrefix(r.lexer.rest, "["); isList {
			r.lexer.rest, queue.inList = rest, true
		}
		line := r.lexer.line
		h, fault := decodeHistory(r.lexer)
		if fault == nil {
			queue.games, fault = h.games(line)
		}
		if err := r.lexer.err(); fault != nil && err != nil {
			return nil, err
		}
		queue.doubt = r.lexer.doubtSince(line)
		if fault != nil {
			return r.finish(nil, fault, queue.doubt)
		}
	}
	g := queue.games[0]
	queue.games = queue.games[1:]
	return r.finish(g, nil, queue.doubt)
}

func decodeHistory(l *lexer) (*history, *GameError) {
	var (
		h       history
		first   = l.line
		feed    = lineFeed{lexer: l}
		decoder = json.NewDecoder(&feed)
		err     = decoder.Decode(&h)
	)
	mismatch, isMismatch := errors.AsType[*json.UnmarshalTypeError](err)
	if err == nil || isMismatch {
		// The decoder has read ahead, but not past the line in which the object ends.
		ahead := feed.total - int(decoder.InputOffset())
		l.rest, l.fresh = l.rest[feed.used-ahead:], false
	}
	switch {
	case err == nil:
		return &h, nil
	case isMismatch:
		return nil, faultAt(first, "%q cannot be a JSON %.40s", strings.ToLower(mismatch.Field), mismatch.Value)
	case errors.Is(err, io.ErrUnexpectedEOF):
		err = errors.New("the JSON is cut short")
	case !errors.Is(err, errTooLong):
		err = fmt.Errorf("bad JSON: %w", err)
	}
	fault := &GameError{Line: l.line, Err: err}
	// Only a line that is not indented can begin the next history.
	for more := true; more && (l.line == first || !strings.HasPrefix(l.rest, "{")); {
		more = l.nextLine()
	}
	return nil, fault
}

// lineFeed gives the rest of a lexer's line, and the next line only when it is asked for more.
type lineFeed struct {
	lexer       *lexer
	used, total int // bytes given of the lexer's rest, and in all
}

func (f *lineFeed) Read(p []byte) (n int, err error) {
	switch {
	case f.total > maxGameBytes:
		return 0, errTooLong
	case f.used < len(f.lexer.rest):
		n = copy(p, f.lexer.rest[f.used:])
		f.used += n
	case f.lexer.nextLine():
		n, f.used = copy(p, "\n"), 0
	default:
		return 0, io.EOF
	}
	f.total += n
	return n, nil
}
