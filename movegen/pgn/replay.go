package pgn

import (
	"errors"
	"fmt"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/movegen"
)

// replay turns a game's tokens into its steps.
type replay struct {
	game  *Game
	state movegen.State
	// anyRoll lets a move of bad3 stand without its roll, which it does not tell.
	anyRoll bool
}

// run returns the line of the first fault.
func (r *replay) run(tokens []token, v movegen.Variant) (line int, err error) {
	header := header{variant: v}
	for len(tokens) > 0 && (tokens[0].kind == tagToken || (len(tokens) > 1 && tokens[0].kind == commentToken && tokens[1].kind == tagToken)) {
		if t := tokens[0]; t.kind == tagToken {
			if err := header.read(t, r.game); err != nil {
				return t.line, err
			}
		}
		tokens = tokens[1:]
	}
	start := movegen.Position{Start: movegen.Start(header.variant)}
	if header.fen.value != "" {
		if start, err = ParseSetup(header.variant, header.fen.value); err != nil {
			return header.fen.line, err
		}
	}
	r.game.Start, r.state = start.Start, start.Start
	for _, roll := range start.Steps {
		r.add(roll)
	}
	for _, t := range tokens {
		if err := r.take(t); err != nil {
			return t.line, err
		}
		line = t.line
	}
	if ruled := r.state.Result(); ruled != movegen.Unfinished {
		if r.game.Result != movegen.Unfinished && r.game.Result != ruled {
			return line, fmt.Errorf("the result is given as %v, but the game ends %v by %v", r.game.Result, ruled, r.state.Ending())
		}
		r.game.Result = ruled
	}
	return 0, nil
}

// header is the tags that decide where a game starts.
type header struct {
	variant movegen.Variant
	fen     token
}

func (h *header) read(tag token, g *Game) (err error) {
	switch strings.ToLower(tag.text) {
	case "":
		return fmt.Errorf("%.60q is no tag", tag.value)
	case "variant":
		h.variant, err = movegen.ParseVariant(tag.value)
	case "fen":
		h.fen = tag
	case "result":
		g.Result = ParseResult(tag.value)
	case "setup":
	case strings.ToLower(formatTag):
		if n, err := strconv.Atoi(tag.value); err != nil || n > formatVersion {
			return fmt.Errorf("the game has format %.20q, and this release reads up to %d", tag.value, formatVersion)
		}
	default:
		g.Tags = append(g.Tags, Tag{tag.text, tag.value})
	}
	return err
}

// ParseResult returns the result that a text names, or else Unfinished.
func ParseResult(text string) movegen.Result {
	text = strings.NewReplacer("–", "-", "½", "1/2").Replace(strings.TrimSpace(text))
	for result := movegen.WhiteWins; result <= movegen.Draw; result++ {
		if result.String() == text {
			return result
		}
	}
	return movegen.Unfinished
}

func (r *replay) take(t token) error {
	switch t.kind {
	case faultToken:
		return errors.New(t.text)
	case wordToken:
		return r.play(t.text)
	case commentToken:
		return r.comment(t.text)
	case resultToken:
		if result := ParseResult(t.text); result != movegen.Unfinished {
			r.game.Result = result
		}
	case tagToken:
		return fmt.Errorf("the tag %.40q stands after a comment", t.text)
	default: // move numbers say nothing that the steps do not
	}
	return nil
}

func (r *replay) add(st movegen.Step) {
	r.state.Play(st)
	r.game.Entries = append(r.game.Entries, Entry{Step: st})
}

func (r *replay) play(text string) error {
	if r.repeatsRollOfFEN(text) {
		return nil
	}
	st, err := parseAlgebraic(&r.state, text)
	if err == nil {
		r.add(st)
		return nil
	}
	if r.state.Phase() == movegen.Rolling && looksLikeStep(text) && !strings.HasPrefix(strings.ToLower(text), "roll") {
		if err = r.inferRoll(text); err == nil {
			return nil
		}
	}
	return fmt.Errorf("turn %s %.40q: %w", TurnNumber(&r.state), text, err)
}

// repeatsRollOfFEN reports whether a text is the roll that a FEN's dice field has already given.
func (r *replay) repeatsRollOfFEN(text string) bool {
	if len(r.game.Entries) != 1 || r.game.Start.Variant() != movegen.Triple {
		return false
	}
	roll, err := parseAlgebraic(&r.game.Start, text)
	return err == nil && roll == r.game.Entries[0].Step
}

// inferRoll plays a move whose roll is not given. In dice the move tells the roll;
// of the two that allow a promotion, it takes the 1.
func (r *replay) inferRoll(text string) error {
	if v := r.state.Variant(); v != movegen.Dice && (v != movegen.Bad3 || !r.anyRoll) {
		return fmt.Errorf("%v's roll is missing before it: write it as in {[%%roll %s]}", r.state.Side(), Faces(r.state.AppendSteps(nil)[1]))
	}
	refusal := errors.New("no roll allows it")
	for _, roll := range r.state.AppendSteps(nil) {
		rolled := r.state
		rolled.Play(roll)
		move, err := parseAlgebraic(&rolled, text)
		if err == nil {
			r.add(roll)
			r.add(move)
			return nil
		}
		if errors.Is(err, errAmbiguous) {
			refusal = err
		}
	}
	return refusal
}

const commandNames = `(roll|reroll|retract|swap|shadow|ev|depth|emt)\b`

var commandPattern = regexp.MustCompile(`(?i)\[%` + commandNames + `\s*([^\]]*)\]`)

func (r *replay) comment(text string) error {
	for {
		at := commandPattern.FindStringSubmatchIndex(text)
		if at == nil {
			r.remark(text)
			return nil
		}
		r.remark(text[:at[0]])
		name, argument := strings.ToLower(text[at[2]:at[3]]), strings.Join(strings.FieldsFunc(text[at[4]:at[5]], isBlank), "")
		if isToken(name) {
			if err := r.play(strings.TrimSuffix(name+":"+argument, ":")); err != nil {
				return err
			}
		} else if n := len(r.game.Entries); n > 0 {
			r.game.Entries[n-1].note(name, argument)
		}
		text = text[at[1]:]
	}
}

// maxRemarkBytes keeps a run of many comments from taking quadratic time.
const maxRemarkBytes = 64 << 10

func (r *replay) remark(text string) {
	to := &r.game.Comment
	if n := len(r.game.Entries); n > 0 {
		to = &r.game.Entries[n-1].Comment
	}
	if words := strings.Fields(text); len(words) > 0 && len(*to) < maxRemarkBytes {
		*to = strings.TrimSpace(*to + " " + strings.Join(words, " "))
	}
}

// note takes an engine's note. One that cannot be read is left out, since the game stands without it.
func (e *Entry) note(name, argument string) {
	switch name {
	case "ev":
		if score, err := strconv.ParseFloat(argument, 64); err == nil && score >= 0 && score <= 1 {
			e.HasScore, e.Score = true, score
		}
	case "depth":
		e.Depth, _ = strconv.Atoi(argument)
	default:
		e.Time, _ = time.ParseDuration(strings.Replace(strings.Replace(argument, ":", "h", 1), ":", "m", 1) + "s")
	}
}
