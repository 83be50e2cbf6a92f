package pgn

import (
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
	// Variant is the one that the line begins with, if it is not nil.
	Variant *movegen.Variant
}

// Position reads the line, as a position of v unless it names its own variant.
func (l *PositionLine) Position(v movegen.Variant) (movegen.Position, error) {
	if l.Variant != nil {
		v = *l.Variant
	}
	return ParsePosition(v, l.Text)
}

var (
	variantPrefix = regexp.MustCompile(`^"?([A-Za-z][\w-]*)"?\s*[;,:\t]`)
	// A # that follows a move is its mark.
	lineComment = regexp.MustCompile(`(^|\s)#.*`)
)

// PositionLines lists the lines of a file for ParsePosition. It skips empty
// lines, comments after #, and a title on top. An error ends the list.
func PositionLines(r io.Reader) iter.Seq2[PositionLine, error] {
	return func(yield func(PositionLine, error) bool) {
		l, begun := newLexer(r), false
		for l.nextLine() {
			line := PositionLine{Number: l.line, Text: strings.TrimFunc(lineComment.ReplaceAllString(l.rest, ""), isBlank)}
			if parts := variantPrefix.FindStringSubmatch(line.Text); parts != nil {
				if v, err := movegen.ParseVariant(parts[1]); err == nil {
					line.Text, line.Variant = strings.TrimSpace(line.Text[len(parts[0]):]), &v
				}
			}
			if strings.Trim(line.Text, `;" `) == "" || (!begun && !beginsPosition(line.Text)) {
				continue
			}
			if begun = true; !yield(line, nil) {
				return
			}
		}
		if err := l.err(); err != nil {
			yield(PositionLine{}, err)
		}
	}
}

// namesSetup reports whether a line begins with a board or "startpos".
func namesSetup(text string) bool {
	text = strings.TrimSpace(asTyped.Replace(text))
	command := commandStart.FindString(text)
	return boardStart.MatchString(text[len(command):]) || strings.HasSuffix(strings.ToLower(command), "startpos")
}

func beginsPosition(text string) bool {
	words := strings.FieldsFunc(strings.Trim(text, `"`), isBlank)
	return namesSetup(text) || (len(words) > 0 && looksLikeStep(words[0])) || numberPattern.MatchString(text)
}

// HoldsPositions tells from the beginning of a file whether it lists positions, and not games.
func HoldsPositions(head []byte) bool {
	for line, err := range PositionLines(strings.NewReader(string(head))) {
		if err == nil && namesSetup(line.Text) {
			return true
		}
	}
	return false
}
