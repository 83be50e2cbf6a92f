package pgn

import (
	"cmp"
	"fmt"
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
	var moves movetext
	moves.addLine(g.Start, Variation{Comment: g.Comment, Entries: g.Entries}, true)
	var text strings.Builder
	for _, tag := range g.allTags() {
		fmt.Fprintf(&text, "[%s \"%s\"]\n", tag.Name, tagEscapes.Replace(oneLine(tag.Value)))
	}
	column := 0
	text.WriteByte('\n')
	for _, word := range append(moves.words, g.Result.String()) {
		if column > 0 && column+1+len(word) > lineWidth && mayBeginLine(word) {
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

// mayBeginLine is false for the words of a comment that readers would take for an escape line or a new game.
func mayBeginLine(word string) bool { return word[0] != '%' && word != "[Event" }

func (g *Game) allTags() (tags []Tag) {
	for _, tag := range rosterTags {
		tags = append(tags, Tag{tag.Name, cmp.Or(g.Tag(tag.Name), tag.Value)})
	}
	v := g.Start.Variant()
	tags = append(tags, Tag{"Result", g.Result.String()}, Tag{"Variant", v.String()})
	if !v.IsBuiltin() {
		tags = append(tags, Tag{rulesTag, v.Spec()})
	}
	tags = append(tags, Tag{"SetUp", "1"}, Tag{"FEN", g.Start.FEN()}, Tag{formatTag, strconv.Itoa(formatVersion)})
	written := map[string]bool{strings.ToLower(rulesTag): true}
	for _, tag := range tags {
		written[strings.ToLower(tag.Name)] = true
	}
	for _, tag := range g.Tags {
		name := strings.Map(tagNameRune, tag.Name)
		if key := strings.ToLower(name); key != "" && !written[key] {
			written[key] = true
			tags = append(tags, Tag{name, tag.Value})
		}
	}
	return tags
}

var (
	tagEscapes     = strings.NewReplacer(`\`, `\\`, `"`, `\"`)
	commentEscapes = strings.NewReplacer("{", "(", "}", ")")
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

// movetext is words, between any two of which a line may break.
type movetext struct{ words []string }

// addLine writes steps and their variations. A line that opens a turn, with its
// roll or its first action, begins with the turn's number.
func (m *movetext) addLine(s movegen.State, line Variation, opensTurn bool) {
	m.words = append(m.words, inBraces(commentWords(line.Comment, false))...)
	numberDue, rollOmitted := opensTurn, false
	var waiting []fork // the latest first
	for i := range line.Entries {
		entry, before, rest := &line.Entries[i], s, line.Entries[i+1:]
		if numberDue {
			m.words = append(m.words, TurnNumber(&s))
		}
		s.Play(entry.Step)
		isRoll := entry.Step.Type() == movegen.Roll
		if isRoll {
			rollOmitted = entry.RollUnknown && finishesTurn(s, rest)
		}
		waiting = append(forksOf(before, entry, opensTurn), waiting...)
		// Other programs take a variation for an alternative to the move before it, so a roll's wait for that move.
		if !isRoll || len(rest) == 0 || (!rollOmitted && !isWrittenAsMove(rest[0].Step)) {
			m.addStepAndVariations(&before, *entry, rollOmitted, waiting)
			waiting = nil
		} else {
			m.addStep(&before, entry, rollOmitted)
		}
		numberDue = s.Side() != before.Side()
		opensTurn = numberDue || (opensTurn && isRoll)
		rollOmitted = rollOmitted && !numberDue
	}
}

// fork is a variation and where it begins.
type fork struct {
	Variation
	state     movegen.State
	opensTurn bool
}

func forksOf(s movegen.State, entry *Entry, opensTurn bool) (forks []fork) {
	for _, variation := range entry.Variations {
		forks = append(forks, fork{variation, s, opensTurn})
	}
	return forks
}

// addStepAndVariations keeps the order in which the variations and the parts of the comment were read.
func (m *movetext) addStepAndVariations(s *movegen.State, entry Entry, rollOmitted bool, forks []fork) {
	if !slices.ContainsFunc(forks, func(f fork) bool { return f.order == 0 }) {
		slices.SortStableFunc(forks, func(a, b fork) int { return cmp.Compare(a.order, b.order) })
	}
	for i := range slices.Backward(forks) {
		comment, after := " "+entry.Comment+" ", " "+forks[i].After+" "
		if at := strings.LastIndex(comment, after); at >= 0 && forks[i].After != "" {
			entry.Comment = strings.TrimSpace(comment[:at] + " " + comment[at+len(after):])
		} else {
			forks[i].After = ""
		}
	}
	m.addStep(s, &entry, rollOmitted)
	for _, f := range forks {
		first := len(m.words)
		m.addLine(f.state, f.Variation, f.opensTurn)
		if len(m.words) > first {
			m.words[first] = "(" + m.words[first]
			m.words[len(m.words)-1] += ")"
		}
		m.words = append(m.words, braced(nil, f.After)...)
	}
}

func isWrittenAsMove(st movegen.Step) bool { return st.IsMove() || st.Type() == movegen.Pass }

// finishesTurn reports whether entries play to the end of the turn without another roll.
func finishesTurn(s movegen.State, entries []Entry) bool {
	mover, played := s.Side(), 0
	for ; played < len(entries) && s.IsToAct(mover); played++ {
		s.Play(entries[played].Step)
	}
	return played > 0 && (s.Side() != mover || s.Phase() == movegen.Over)
}

func (m *movetext) addStep(s *movegen.State, entry *Entry, rollOmitted bool) {
	notes := entry.notes()
	var glyphs []string
	for i, glyph := range entry.Glyphs {
		if isNewGlyph(entry.Glyphs[:i], glyph) {
			glyphs = append(glyphs, "$"+strconv.Itoa(glyph))
		}
	}
	switch {
	case isWrittenAsMove(entry.Step):
		m.words = append(m.words, algebraic(s, entry.Step, rollOmitted))
		m.words = append(append(m.words, glyphs...), braced(notes, entry.Comment)...)
	case rollOmitted && entry.Step.Type() == movegen.Roll:
		m.words = append(m.words, braced(nil, entry.Comment)...)
	default:
		notes = slices.Insert(notes, 0, "[%"+strings.Replace(entry.Step.String(), ":", " ", 1)+"]")
		m.words = append(append(m.words, braced(notes, entry.Comment)...), glyphs...)
	}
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

// commentWords returns a comment so that it neither ends early nor passes for a step, or after a step for a note on it.
func commentWords(comment string, afterStep bool) []string {
	comment = strings.Join(strings.Fields(commentEscapes.Replace(oneLine(comment))), " ")
	return strings.Fields(commandPattern.ReplaceAllStringFunc(comment, func(command string) string {
		t := appendCommands(nil, token{text: command})[0]
		if t.kind == noteToken && (!afterStep || !new(Entry).takeNote(t.text, strings.TrimSpace(t.value))) {
			return command
		}
		return "[ " + command[1:]
	}))
}

func braced(commands []string, comment string) []string {
	return inBraces(append(commands, commentWords(comment, true)...))
}

func inBraces(words []string) []string {
	if len(words) > 0 {
		words[0] = "{" + words[0]
		words[len(words)-1] += "}"
	}
	return words
}
