package pgn

import (
	"slices"
	"strings"
)

// gameText is the tokens of one game.
type gameText struct {
	tokens []token
	size   int
	tags   map[string]int // where each name last stood among the tokens
	gap    int            // the last tag with an empty line before it

	hasMoves, hasSteps, hasResult bool
	pastFirstTurn                 bool
	dotted                        bool // its numbers have dots
	bareRolls                     bool // so that its numbers without are rolls, as in "1. 25 Nf3"
	afterNumber                   bool
}

// split returns the next game. A game ends with its result, or else where the
// tags or the move numbers begin anew.
func split(l *lexer) *gameText {
	g := &gameText{tags: map[string]int{}}
	for !g.hasResult {
		var t token
		if g.isGame() {
			t = l.next()
		} else {
			t = l.nextAfterTitles()
		}
		if t.kind == endOfInput {
			return g
		}
		g.classifyNumber(&t)
		if end, ends := g.endBefore(&t); ends {
			l.unread(t)
			l.unread(g.tokens[end:]...)
			g.tokens = g.tokens[:end]
			return g
		}
		g.add(t)
	}
	for t, ok := l.afterword(); ok; t, ok = l.afterword() {
		g.add(t)
	}
	return g
}

// isGame is false while there are only comments.
func (g *gameText) isGame() bool { return len(g.tags) > 0 || g.hasMoves }

func (g *gameText) classifyNumber(t *token) {
	isBare := t.kind == numberToken && t.isBare()
	g.bareRolls = g.bareRolls || (isBare && g.afterNumber)
	if isBare && g.bareRolls {
		t.kind, t.value = rollToken, t.text
	}
	g.afterNumber = t.kind == numberToken && !t.isBare()
}

// endBefore reports whether a token belongs to the next game, and how many of those before it do not.
func (g *gameText) endBefore(t *token) (end int, ends bool) {
	switch {
	case t.depth > 0:
		return 0, false
	case t.kind == tagToken && !g.hasMoves:
		return g.endAmongTags(t)
	case t.kind == numberToken && t.number == 1:
		startsLine := t.beginsLine && !t.isBlacks()
		return len(g.tokens), (g.pastFirstTurn && (!t.isBare() || !g.dotted)) || (startsLine && g.hasSteps)
	default:
		return len(g.tokens), t.kind == tagToken
	}
}

// endAmongTags finds the end of a game that has no moves: a tag comes again, after
// an empty line or as one of those that tell games apart.
func (g *gameText) endAmongTags(t *token) (end int, ends bool) {
	earlier, repeated := g.tags[strings.ToLower(t.text)]
	switch {
	case !repeated || t.text == "":
		return 0, false
	case t.afterGap || g.size > maxGameBytes:
		return len(g.tokens), t.afterGap
	case g.gap > earlier:
		return g.gap, true
	default:
		isDoubledLine := earlier == len(g.tokens)-1 && g.tokens[earlier].value == t.value
		return len(g.tokens), !isDoubledLine && slices.ContainsFunc(rosterTags, func(tag Tag) bool { return strings.EqualFold(tag.Name, t.text) })
	}
}

func (g *gameText) add(t token) {
	switch t.kind {
	case tagToken:
		if t.depth == 0 && g.size <= maxGameBytes {
			g.tags[strings.ToLower(t.text)] = len(g.tokens)
		}
		if t.afterGap {
			g.gap = len(g.tokens)
		}
	case commentToken, remarkToken, strayFENToken:
	default:
		g.hasMoves = true
	}
	if t.depth == 0 {
		g.hasSteps = g.hasSteps || t.kind == wordToken
		g.hasResult = g.hasResult || t.kind == resultToken
		g.pastFirstTurn = g.pastFirstTurn || (t.kind == numberToken && t.number > 1)
		g.dotted = g.dotted || (t.kind == numberToken && !t.isBare())
	}
	wasTooLong := g.size > maxGameBytes
	g.size += len(t.text) + len(t.value) + 1
	switch {
	case g.size <= maxGameBytes:
		g.tokens = append(g.tokens, t)
	case !wasTooLong:
		g.tokens, g.hasMoves = []token{{kind: faultToken, text: errTooLong.Error(), line: t.line}}, g.hasMoves || len(g.tags) == 0
	}
}

// doubt returns the first doubt about the encoding of a tag, a comment or a word, or nil.
func (g *gameText) doubt() *GameError {
	for i := range g.tokens {
		if t := &g.tokens[i]; t.doubt != nil && (t.kind == tagToken || t.kind == commentToken || t.kind == remarkToken || t.kind == wordToken) &&
			strings.ContainsFunc(t.text+t.value, isBeyondASCII) {
			return t.doubt
		}
	}
	return nil
}
