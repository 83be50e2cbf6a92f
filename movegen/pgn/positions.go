package pgn

import (
	"bytes"
	"io"
	"iter"
	"regexp"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// PositionLine is a line from a file of positions.
type PositionLine struct {
	Number int // from 1
	Text   string
	// Variant is the one that the line begins with, by its id or its Spec, if it is not nil.
	Variant *movegen.Variant
	// Warning, unless nil, says that the line may have been read in the wrong encoding.
	Warning error

	badRules error // what is wrong with the house rules that it begins with
}

// Position reads the line, as a position of v unless it names its own variant.
func (l *PositionLine) Position(v movegen.Variant) (movegen.Position, error) {
	return endOf(l.Game(v))
}

// Game is Position as a record, which tells the rolls that the line gives from those that only stand in.
func (l *PositionLine) Game(v movegen.Variant) (*Game, error) {
	if l.badRules != nil {
		return nil, l.badRules
	}
	if l.Variant != nil {
		v = *l.Variant
	}
	g, err := parsePositionAsGame(v, l.Text)
	if err == nil {
		g.VariantAssumed = l.Variant == nil
	}
	return g, err
}

var (
	variantPrefix = regexp.MustCompile(`^"?([A-Za-z\d][\w-]*)"?\s*[;,:\t]`)
	// specPrefix finds a house game's Spec, whose strings may hold anything.
	specPrefix  = regexp.MustCompile(`^\s*([\w-]+\s*=\s*\{(?:"(?:[^"\\]|\\.)*"|[^"}])*\})\s*;`)
	movesPrefix = regexp.MustCompile(`(?i)^(?:moves\s|[\w-]+"?\s*[;,\t])`)
	fenMiddle   = regexp.MustCompile(`\s[wb]\s+(?:[KQkq]{1,4}|-)\s+(?:[a-h][36]|-)`)
	rankPattern = regexp.MustCompile(`^"?[pnbrqkPNBRQK1-8]{1,8}$`)
	// startposWord also finds the word after an unknown game's id, and most slips in it.
	startposWord = regexp.MustCompile(`(?i)^"?(?:[\w-]+"?\s*[;,:\t]\s*"?)?(?:position\s+)?sta?r?t[ -]?po?s?\b`)
)

// PositionLines lists the lines of a file for ParsePosition. It skips empty
// lines, comments after #, and a title on top. An error ends the list.
func PositionLines(r io.Reader) iter.Seq2[PositionLine, error] {
	return func(yield func(PositionLine, error) bool) {
		l, begun := newLineReader(r), false
		for l.nextLine() {
			spec, text := cutSpec(l.rest)
			line := PositionLine{Number: l.line, Text: withoutComment(text)}
			if spec == "" {
				line.takeVariant()
			} else {
				line.takeRules(spec)
			}
			if strings.Trim(line.Text, `;" `) == "" || (!begun && !beginsPosition(line.Text)) {
				continue
			}
			if doubt := l.doubtSince(l.line); doubt != nil && strings.ContainsFunc(spec+line.Text, isBeyondASCII) {
				line.Warning = doubt.Err
			}
			begun = true
			if !yield(line, nil) {
				return
			}
		}
		if err := l.err(); err != nil {
			yield(PositionLine{}, err)
		}
	}
}

func cutSpec(line string) (spec, rest string) {
	line = strings.ReplaceAll(line, "\u00a0", " ")
	parts := specPrefix.FindStringSubmatch(line)
	if parts == nil {
		return "", line
	}
	return parts[1], line[len(parts[0]):]
}

func (l *PositionLine) takeRules(spec string) {
	v, err := movegen.ParseVariant(spec)
	if err != nil {
		l.badRules = err
		return
	}
	l.Variant = &v
}

func (l *PositionLine) takeVariant() {
	parts := variantPrefix.FindStringSubmatch(l.Text)
	if parts == nil {
		return
	}
	if v, err := movegen.ParseVariant(parts[1]); err == nil {
		l.Text, l.Variant = strings.TrimSpace(l.Text[len(parts[0]):]), &v
	}
}

// withoutComment cuts a line at a # that begins a word outside quotes. One that follows a move is its mark.
func withoutComment(line string) string {
	if isFence(line) {
		return ""
	}
	parts := splitUnquoted(asTyped.Replace(line), '#')
	for i, part := range parts {
		if (i == 0 && part == "") || strings.TrimRightFunc(part, isBlank) != part {
			parts = parts[:i+1]
			break
		}
	}
	return strings.TrimFunc(strings.Join(parts, "#"), isBlank)
}

// holdsBoard reports whether a line has a FEN in it, even a damaged one.
func holdsBoard(line string) bool {
	for word := range strings.FieldsFuncSeq(line, func(r rune) bool { return isBlank(r) || r == ';' }) {
		ranks := 0
		for rank := range strings.FieldsFuncSeq(word, func(r rune) bool { return r == '/' || r == '\\' }) {
			if rankPattern.MatchString(rank) {
				ranks++
			}
		}
		if ranks >= 4 && !strings.Contains(word, "://") {
			return true
		}
	}
	return fenMiddle.MatchString(line)
}

// namesSetup reports whether a line is meant to have a board or "startpos".
func namesSetup(text string) bool {
	text = strings.Trim(text, `" `)
	return boardStart.MatchString(text[len(commandStart.FindString(text)):]) || startposWord.MatchString(text) || holdsBoard(text)
}

func beginsPosition(text string) bool {
	text = strings.Trim(text, `"`)
	// Moves may follow their keyword, or the id of an unknown game. A title's colon and a column named "roll" are neither.
	moves := strings.TrimSpace(text[len(movesPrefix.FindString(text)):])
	return namesSetup(text) || beginsMovetext(text) || (beginsMovetext(moves) && !strings.EqualFold(firstWord(moves), "roll"))
}

// HoldsPositions tells from the beginning of a file whether it lists positions, and not games.
func HoldsPositions(head []byte) bool {
	l := newLexer(bytes.NewReader(head))
	found := false
	for l.skipBlanks() {
		if !l.fresh || l.nesting > 0 {
			l.next() // which may pass over a comment of many lines
			continue
		}
		if looseTagPattern.MatchString(l.rest) || tagPattern.MatchString(l.rest) || l.atJSON() {
			return false
		}
		switch {
		case l.rest[0] == ';':
			l.rest = ""
		case isPositionLine(l.rest):
			found, l.rest = true, ""
		case l.rest[0] == '(' || beginsMovetext(l.rest):
			l.next()
		default:
			l.rest = ""
		}
	}
	return found
}

// isPositionLine reports whether a line can only be from a list of positions.
func isPositionLine(text string) bool {
	_, text = cutSpec(text)
	commentStarts := "{("
	if numberPattern.MatchString(text) {
		commentStarts += ";"
	}
	if end := strings.IndexAny(text, commentStarts); end >= 0 {
		text = text[:end]
	}
	line := PositionLine{Text: withoutComment(text)}
	line.takeVariant()
	return namesSetup(line.Text) || (line.Variant != nil && beginsMovetext(line.Text))
}
