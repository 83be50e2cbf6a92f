package pgn

import (
	"cmp"
	"fmt"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
	"unicode"

	"github.com/alea-chess/alea/movegen"
)

const lineWidth = 79

// rosterTags come first in every game, with the values that PGN gives them when unknown.
var rosterTags = []Tag{{"Event", "?"}, {"Site", "?"}, {"Date", "????.??.??"}, {"Round", "?"}, {"White", "?"}, {"Black", "?"}}

// String returns the game as PGN, ending with a blank line.
func (g *Game) String() string {
	var text strings.Builder
	for _, tag := range g.allTags() {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", strings.Map(tagNameRune, tag.Name), tagEscapes.Replace(oneLine(tag.Value)))
	}
	column := 0
	text.WriteByte('\n')
	for _, word := range g.movetext() {
		// A line that began with % would be an escape line, which readers skip.
		if column > 0 && column+1+len(word) > lineWidth && word[0] != '%' {
			text.WriteByte('\n')
			column = 0
		} else if column > 0 {
			word = " " + word
		}
		text.WriteString(word)
		column += len(word)
	}
	return text.String() + "\n\n"
}

func (g *Game) allTags() (tags []Tag) {
	for _, tag := range rosterTags {
		tags = append(tags, Tag{tag.Name, cmp.Or(g.Tag(tag.Name), tag.Value)})
	}
	tags = append(tags, Tag{"Result", g.Result.String()}, Tag{"Variant", g.Start.Variant().String()},
		Tag{"SetUp", "1"}, Tag{"FEN", g.Start.FEN()}, Tag{formatTag, strconv.Itoa(formatVersion)})
	for _, tag := range g.Tags {
		if tag.Name != "" && !slices.ContainsFunc(tags, func(t Tag) bool { return strings.EqualFold(t.Name, tag.Name) }) {
			tags = append(tags, tag)
		}
	}
	return tags
}

var (
	tagEscapes = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	// A comment must neither end early nor pass for a command that plays a step.
	commentEscapes = strings.NewReplacer("{", "(", "}", ")")
	commandOpening = regexp.MustCompile(`(?i)\[(%` + commandNames + `)`)
)

func tagNameRune(r rune) rune {
	if r < unicode.MaxASCII && (unicode.IsLetter(r) || unicode.IsDigit(r)) {
		return r
	}
	return '_'
}

func oneLine(text string) string {
	return strings.Map(func(r rune) rune {
		if unicode.IsControl(r) {
			return ' '
		}
		return r
	}, text)
}

// movetext returns the words, between any two of which a line may break.
func (g *Game) movetext() []string {
	words := braced(nil, g.Comment)
	s, numbered := g.Start, false
	for _, entry := range g.Entries {
		if !numbered {
			words = append(words, TurnNumber(&s))
		}
		notes := entry.notes()
		if entry.Step.IsMove() || entry.Step.Type() == movegen.Pass {
			words = append(words, Algebraic(&s, entry.Step))
			if entry.Glyph != 0 {
				words = append(words, "$"+strconv.Itoa(entry.Glyph))
			}
		} else {
			notes = slices.Insert(notes, 0, "[%"+strings.Replace(entry.Step.String(), ":", " ", 1)+"]")
		}
		words = append(words, braced(notes, entry.Comment)...)
		mover := s.Side()
		s.Play(entry.Step)
		numbered = s.Side() == mover
	}
	return append(words, g.Result.String())
}

// TurnNumber returns "12." for a turn of White's and "12..." for one of Black's.
func TurnNumber(s *movegen.State) string {
	return strconv.Itoa(s.MoveNumber()) + [2]string{".", "..."}[s.Side()]
}

func (e *Entry) notes() (commands []string) {
	if e.HasScore {
		commands = append(commands, fmt.Sprintf("[%%ev %.4f]", e.Score))
	}
	if e.Depth > 0 {
		commands = append(commands, fmt.Sprintf("[%%depth %d]", e.Depth))
	}
	if t := e.Time.Round(time.Millisecond); t > 0 {
		commands = append(commands, fmt.Sprintf("[%%emt %d:%02d:%06.3f]", t/time.Hour, t/time.Minute%60, (t%time.Minute).Seconds()))
	}
	return commands
}

func braced(commands []string, comment string) []string {
	words := append(commands, strings.Fields(commandOpening.ReplaceAllString(commentEscapes.Replace(oneLine(comment)), "[ $1"))...)
	if len(words) > 0 {
		words[0] = "{" + words[0]
		words[len(words)-1] += "}"
	}
	return words
}
