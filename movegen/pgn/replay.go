package pgn

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
)

// replay turns the tokens of one line, the main one or a variation, into its entries.
type replay struct {
	start, state movegen.State
	tokens       []token
	at           int // the token under way

	entries  []Entry
	remarks  map[int][]string // by the number of entries before them
	branches []branch
	result   *token
	warnings []*GameError

	habits      [2]habit // of each player's turns
	numberGiven bool     // for the step to come
	glyphsDue   []int    // those before the first move
	slip        int      // how far the text's numbers have run ahead of the turns
	rollWritten bool     // the latest
	rollOfFEN   bool     // the only entry so far is the roll of a FEN's dice field

	passesLeftOut bool
}

// habit is whether a text numbers a player's turns.
type habit uint8

const (
	noTurnYet habit = iota
	alwaysNumbered
	notAlwaysNumbered
)

// branch is a variation whose place is still to be found.
type branch struct {
	*token
	after   int      // entries
	remarks []string // the words of the comments that follow it
}

func newReplay(s movegen.State, tokens []token) *replay {
	return &replay{start: s, state: s, tokens: tokens, remarks: map[int][]string{}}
}

// run plays the line, but not its variations.
func (r *replay) run() *GameError {
	for ; r.at < len(r.tokens); r.at++ {
		t := &r.tokens[r.at]
		if err := r.take(t); err != nil {
			return &GameError{Line: t.line, Err: err}
		}
	}
	return nil
}

func (r *replay) take(t *token) error {
	switch {
	case isNovelty(r.tokens, r.at):
		r.glyph(noveltyGlyph)
	case r.endedByPasses() && (t.kind == rollToken || (t.kind == wordToken && isPass(t.text))):
		if !r.passesLeftOut {
			r.warn(t, "the game is drawn, since nobody can move, and the passes after that are left out")
		}
		r.passesLeftOut = true
	case t.kind == wordToken:
		return r.playWord(t)
	case t.kind == rollToken:
		return r.playRoll(t)
	case t.kind == numberToken:
		r.checkNumber(t)
		r.numberGiven = true
	case t.kind == glyphToken && t.number > maxGlyph:
		r.warn(t, "%.20s is no glyph, and is left out", t.text)
	case t.kind == glyphToken:
		r.glyph(t.number)
	case t.kind == remarkToken:
		r.remark(t.text)
	case t.kind == noteToken:
		r.note(t)
	case t.kind == variationToken:
		r.branches = append(r.branches, branch{token: t, after: len(r.entries)})
	case t.kind == resultToken:
		r.result = t
	default:
		return fmt.Errorf("the tag %.40q stands among the moves", t.text)
	}
	return nil
}

// endedByPasses reports a draw by passes in a game whose clock counts moves. Stored games, and those of other programs, may go on passing.
func (r *replay) endedByPasses() bool {
	n := len(r.entries)
	return r.state.Ending() == movegen.FiftyMoves && r.state.Variant().Rules().CountsMoves && n > 0 && r.entries[n-1].Step.Type() == movegen.Pass
}

// isNovelty reports whether a token is the N that marks the move before it as new.
func isNovelty(tokens []token, i int) bool {
	return tokens[i].kind == wordToken && tokens[i].text == "N" && i > 0 && (tokens[i-1].kind == wordToken || tokens[i-1].kind == glyphToken)
}

func (r *replay) warn(t *token, format string, args ...any) {
	r.warnings = append(r.warnings, faultAt(t.line, format, args...))
}

func (r *replay) refuse(text string, why error) error {
	return fmt.Errorf("turn %s %.40q: %w", TurnNumber(&r.state), text, reasonOnly(why))
}

// reasonOnly leaves out the token of a refused step, where the step is quoted as it was written.
func reasonOnly(err error) error {
	if refusal, ok := errors.AsType[*movegen.InputError](err); ok {
		return refusal.Reason
	}
	return err
}

func (r *replay) add(entry Entry) {
	if habit := &r.habits[r.state.Side()]; r.state.FirstRollDue() && !r.numberGiven {
		*habit = notAlwaysNumbered
	} else if r.state.FirstRollDue() && *habit == noTurnYet {
		*habit = alwaysNumbered
	}
	r.numberGiven = false
	r.state.Play(entry.Step)
	if entry.Step.Type() != movegen.Roll && len(r.glyphsDue) > 0 {
		entry.Glyphs, r.glyphsDue = r.glyphsDue, nil
	}
	r.entries, r.rollOfFEN = append(r.entries, entry), false
}

func (r *replay) playRoll(t *token) error {
	r.rollWritten = true
	if r.rollOfFEN {
		r.rollOfFEN = false
		if roll, err := r.start.ParseRoll(t.value); err == nil && roll == r.entries[0].Step {
			return nil
		}
	}
	roll, err := r.state.ParseRoll(t.value)
	if err != nil {
		return r.refuse(t.text, err)
	}
	r.add(Entry{Step: roll})
	return nil
}

func (r *replay) playWord(t *token) error {
	if r.state.Phase() == movegen.Rolling && looksLikeStep(t.text) && !strings.EqualFold(t.text, "roll") {
		roll, err := r.inferRoll()
		if err != nil {
			return err
		}
		r.add(roll)
		r.rollWritten = false
	}
	action, last, err := readAction(&r.state, r.tokens, r.at, r.rollWritten, true)
	if err != nil {
		return r.refuse(t.text, t.notation().explain(&r.state, err))
	}
	if action.IsMove() && strings.ContainsAny(t.text, "x×") && !r.state.Occupied().Has(action.To()) && action.Type() != movegen.EnPassant && action.Type() != movegen.Castle {
		r.warn(t, "turn %s %.40q is written as a capture, but %v is empty", TurnNumber(&r.state), t.text, action.To())
	}
	r.at = last
	r.add(Entry{Step: action})
	return nil
}

// readAction returns the action that begins at a token, and its last token: a
// promotion's piece may stand apart, as in "a8 (N)".
func readAction(s *movegen.State, tokens []token, i int, rollWritten, bMayBeBishop bool) (action movegen.Step, last int, err error) {
	written := tokens[i].notation()
	action, err = written.find(s, bMayBeBishop)
	if err != nil || !action.IsMove() || action.Promotion() == movegen.Pawn || written.namesPromotion() {
		return action, i, err
	}
	last = i + 1
	if last < len(tokens) && tokens[last].kind == glyphToken && tokens[last].text == "=" {
		last++
	}
	if last == len(tokens) {
		return action, i, nil
	}
	var piece string
	switch t := &tokens[last]; {
	case t.kind == wordToken:
		piece = bare(t.text)
	case t.kind == rollToken && t.text[0] == '(' && (last > i+1 || !rollWritten || !isNextRoll(s, tokens[last:])):
		piece = bare(t.value)
	}
	if len(piece) != 1 || !strings.Contains("NBRQnbrq", piece) {
		return action, i, nil
	}
	action, err = parseAlgebraic(s, written.text+strings.ToUpper(piece))
	return action, last, err
}

// isNextRoll reports whether a piece in parentheses after a promotion is the
// opponent's one die, which it is if it stands no further from the next move.
func isNextRoll(s *movegen.State, tokens []token) bool {
	dice, _ := s.Variant().Dice()
	return dice == 1 && len(tokens) > 1 && tokens[1].kind == wordToken && (!tokens[0].glued || tokens[1].glued)
}

// fitsNumber reports whether a number is that of the turn that is due.
func fitsNumber(s *movegen.State, t *token, slip int) bool {
	return t.number == 0 || ((t.number == s.MoveNumber() || t.number == s.MoveNumber()+slip) && (!t.isBlacks() || s.Side() == movegen.Black))
}

// checkNumber warns once of a slip in the numbers, which may mean that turns are missing.
func (r *replay) checkNumber(t *token) {
	if !fitsNumber(&r.state, t, r.slip) && r.state.Phase() != movegen.Over {
		r.warn(t, "the number %.20q stands where turn %s is due", t.text, TurnNumber(&r.state))
		r.slip = t.number - r.state.MoveNumber()
	}
}

func (r *replay) glyph(glyph int) {
	glyphs := &r.glyphsDue
	if n := len(r.entries); n > 0 {
		glyphs = &r.entries[n-1].Glyphs
	}
	if isNewGlyph(*glyphs, glyph) {
		*glyphs = append(*glyphs, glyph)
	}
}

// remark adds a comment at the end of the line so far.
func (r *replay) remark(text string) {
	n, last := len(r.entries), len(r.branches)-1
	if last >= 0 && r.branches[last].after == n {
		r.branches[last].remarks = append(r.branches[last].remarks, strings.Fields(text)...)
	} else {
		r.remarks[n] = append(r.remarks[n], strings.Fields(text)...)
	}
}

// note takes an engine's note. One that an Entry cannot hold, such as a time of zero, stays in the comment.
func (r *replay) note(t *token) {
	n := len(r.entries)
	if n == 0 || !r.entries[n-1].takeNote(t.text, strings.TrimSpace(t.value)) {
		r.remark(t.asText())
	}
}

func (e *Entry) takeNote(name, argument string) bool {
	switch name {
	case "ev":
		score, err := strconv.ParseFloat(argument, 64)
		if err != nil || !(score >= 0 && score <= 1) {
			return false
		}
		e.HasScore, e.Score = true, score
	case "depth":
		depth, err := strconv.Atoi(argument)
		if err != nil || depth < 1 {
			return false
		}
		e.Depth = depth
	default:
		took, err := time.ParseDuration(strings.Replace(strings.Replace(argument, ":", "h", 1), ":", "m", 1) + "s")
		if err != nil || took.Round(time.Millisecond) <= 0 || strings.Count(argument, ":") == 1 { // which may be minutes or hours
			return false
		}
		e.Time = took
	}
	return true
}

// line returns the entries with their comments.
func (r *replay) line() Variation {
	for after, words := range r.remarks {
		if after > 0 {
			r.entries[after-1].Comment = strings.Join(words, " ")
		}
	}
	return Variation{Comment: strings.Join(r.remarks[0], " "), Entries: r.entries}
}
