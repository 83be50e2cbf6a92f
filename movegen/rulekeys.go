package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// ruleKey is a key of a rules file that sets a switch.
type ruleKey struct {
	name     string
	families []Family // that have it
	read     func(r *Rules, value any) error
	write    func(r *Rules) string // as TOML
}

var (
	everyFamily  = []Family{OneMove, Spending, Anomalies, Cascades}
	namingPieces = []Family{OneMove, Spending}
	onlyOneMove  = []Family{OneMove}
)

// The order is that of a Spec, and so part of the fingerprint.
var ruleKeys = []ruleKey{
	{"start", everyFamily, readStart, func(r *Rules) string { return strconv.Quote(r.Start) }},
	{"dice", namingPieces, readDice, func(r *Rules) string { return strconv.Itoa(r.Dice) }},
	{"faces", namingPieces, readFaceKinds, func(r *Rules) string { return `["` + strings.Join(r.Faces[:], `", "`) + `"]` }},
	{"castling", namingPieces, readCastlingRule, func(r *Rules) string { return strconv.Quote(castlingNames[r.Castling]) }},
	switchKey("safe_castling", namingPieces, func(r *Rules) *bool { return &r.SafeCastling }),
	switchKey("en_passant", namingPieces, func(r *Rules) *bool { return &r.EnPassant }),
	switchKey("reroll", namingPieces, func(r *Rules) *bool { return &r.Reroll }),
	switchKey("free_doubles", onlyOneMove, func(r *Rules) *bool { return &r.FreeDoubles }),
	switchKey("throw_again", onlyOneMove, func(r *Rules) *bool { return &r.ThrowAgain }),
	switchKey("promote_by_face", onlyOneMove, func(r *Rules) *bool { return &r.PromoteByFace }),
	switchKey("check", onlyOneMove, func(r *Rules) *bool { return &r.Check }),
	switchKey("lasting_anomalies", []Family{Anomalies}, func(r *Rules) *bool { return &r.LastingAnomalies }),
	switchKey("check_stops_cascade", []Family{Cascades}, func(r *Rules) *bool { return &r.CheckStopsCascade }),
}

func keysOf(f Family) []ruleKey {
	return slices.DeleteFunc(slices.Clone(ruleKeys), func(key ruleKey) bool { return !slices.Contains(key.families, f) })
}

func switchKey(name string, families []Family, field func(*Rules) *bool) ruleKey {
	read := func(r *Rules, value any) error {
		on, ok := value.(bool)
		if !ok {
			return errors.New("it must be true or false, without quotes")
		}
		*field(r) = on
		return nil
	}
	return ruleKey{name, families, read, func(r *Rules) string { return strconv.FormatBool(*field(r)) }}
}

func readStart(r *Rules, value any) error {
	fen, ok := value.(string)
	if !ok {
		return errors.New("it must be a FEN in quotes")
	}
	r.Start = fen
	return nil
}

func readDice(r *Rules, value any) error {
	switch count, _ := value.(int64); {
	case r.Retract && count != 2:
		return errors.New("with retraction it must be the number 2")
	case r.Family == Spending && (count < 2 || count > 3):
		return errors.New("where each die buys a move it must be the number 2 or 3")
	case count < 1 || count > 3:
		return errors.New("it must be the number 1, 2 or 3")
	default:
		r.Dice = int(count)
		return nil
	}
}

func readFaceKinds(r *Rules, value any) error {
	faces, _ := value.([]any)
	if len(faces) != len(r.Faces) {
		return errors.New(`it must be a list of six strings, such as ["P", "N", "B", "R", "QK", ""]`)
	}
	for i, face := range faces {
		letters, ok := face.(string)
		letters = strings.ToUpper(strings.TrimSpace(letters))
		if !ok || strings.Trim(letters, pieceLetters) != "" {
			return fmt.Errorf(`face %d must be letters from PNBRQK in quotes, or "" for a blank`, i+1)
		}
		r.Faces[i] = ""
		for _, letter := range pieceLetters[:6] {
			if strings.ContainsRune(letters, letter) {
				r.Faces[i] += string(letter)
			}
		}
		if len(r.Faces[i]) != len(letters) {
			return fmt.Errorf("face %d names a kind twice", i+1)
		}
		for j, earlier := range r.Faces[:i] {
			if r.Family == Spending && earlier != r.Faces[i] && strings.ContainsAny(earlier, letters) {
				return fmt.Errorf("where each die buys a move, faces %d and %d must be equal or share no kind", j+1, i+1)
			}
		}
	}
	if r.Faces == [6]string{} {
		return errors.New("every face is blank, so nothing could ever move")
	}
	return nil
}

var castlingNames = []string{NoCastling: "none", CastlingKing: "king", CastlingKingOrRook: "king-or-rook", CastlingKingAndRook: "king-and-rook"}

func readCastlingRule(r *Rules, value any) error {
	withRook := CastlingKingOrRook
	if r.Family == Spending {
		withRook = CastlingKingAndRook
	}
	name, _ := value.(string)
	for _, rule := range []Castling{CastlingKing, withRook, NoCastling} {
		if strings.EqualFold(strings.TrimSpace(name), castlingNames[rule]) {
			r.Castling = rule
			return nil
		}
	}
	return fmt.Errorf(`in this game it must be "king", %q or "none"`, castlingNames[withRook])
}

// conflict returns the keys whose values do not go together, and why.
func (r *Rules) conflict() (keys []string, reason string) {
	switch {
	case r.Retract && !r.Reroll:
		return []string{"reroll"}, "retraction needs the re-roll"
	case r.Reroll && r.Faces[5] != "":
		return []string{"reroll", "faces"}, `with reroll, face 6 must be blank ("")`
	case r.Reroll && r.ThrowAgain:
		return []string{"throw_again", "reroll"}, "reroll and throw_again cannot both be true"
	case r.FreeDoubles && r.Dice == 1:
		return []string{"free_doubles", "dice"}, "with one die, free_doubles must be false"
	default:
		return nil, ""
	}
}

// differences lists the keys in which the game differs from its built-in base, each after a comma.
func (d *definition) differences() (text string) {
	for _, key := range ruleKeys {
		if value := key.write(&d.Rules); value != key.write(&d.base.game.Rules) {
			text += ", " + key.name + " = " + value
		}
	}
	return text
}

func (d *definition) oneLine() string {
	name := ""
	if d.name != d.id {
		name = ", name = " + strconv.Quote(d.name)
	}
	return fmt.Sprintf("%s = { base = %q%s%s }", d.id, d.base, name, d.differences())
}

// TOML returns a rules file that spells out every key of the game. A built-in
// game's id cannot be taken, so its copy is called "my-" and that id.
func (v Variant) TOML() string {
	g := v.game
	id, name := g.id, g.name
	if v == g.base {
		id, name = "my-"+id, "My "+name
	}
	text := fmt.Sprintf("[%s]\nbase = %q\nname = %q\n", id, g.base, name)
	for _, key := range keysOf(g.Family) {
		text += key.name + " = " + key.write(&g.Rules) + "\n"
	}
	return text
}
