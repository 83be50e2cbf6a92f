package movegen

import (
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"
)

// RuleKey is a key of a rules file as one game has it, with all that a form needs to offer it.
type RuleKey struct {
	Name, Label string
	Value       any    // a bool, an int64, a string, or a string for each face
	Choices     []any  // the values that it may take, if those are a few numbers or words
	ImpliedBy   string // a key that, while it is true, puts this one in force whatever its value
}

// ruleKey is a row of the table from which the parser, the writer and the page's form follow.
type ruleKey struct {
	name, label string
	families    []Family // that have it
	impliedBy   string
	field       ruleField
}

// ruleField connects a key with its field of Rules.
type ruleField struct {
	get     func(r *Rules) any
	read    func(r *Rules, value any) error
	choices func(r *Rules) []any // may be nil
}

var (
	everyFamily  = []Family{OneMove, Spending, Anomalies, Cascades}
	namingPieces = []Family{OneMove, Spending}
	onlyOneMove  = []Family{OneMove}
)

// The order is that of a Spec, and so part of the fingerprint.
var ruleKeys = []ruleKey{
	{"start", "Start position, as a FEN", everyFamily, "", ruleField{func(r *Rules) any { return r.Start }, readStart, nil}},
	{"dice", "Number of dice", namingPieces, "", ruleField{func(r *Rules) any { return int64(r.Dice) }, readDice, diceChoices}},
	{"faces", "Pieces on each face: letters of PNBRQK, or none", namingPieces, "", ruleField{func(r *Rules) any { return r.Faces }, readFaceKinds, nil}},
	{"castling", "Castling", namingPieces, "", ruleField{func(r *Rules) any { return castlingNames[r.Castling] }, readCastlingRule, castlingChoices}},
	{"safe_castling", "No castling out of, through or into an attack", namingPieces, "check", switchField(func(r *Rules) *bool { return &r.SafeCastling })},
	{"en_passant", "En passant", namingPieces, "", switchField(func(r *Rules) *bool { return &r.EnPassant })},
	{"reroll", "A six allows a re-roll", namingPieces, "", switchField(func(r *Rules) *bool { return &r.Reroll })},
	{"free_doubles", "A double moves any piece", onlyOneMove, "", switchField(func(r *Rules) *bool { return &r.FreeDoubles })},
	{"throw_again", "A roll with no move is thrown again", onlyOneMove, "", switchField(func(r *Rules) *bool { return &r.ThrowAgain })},
	{"promote_by_face", "A pawn may promote to a piece rolled", onlyOneMove, "", switchField(func(r *Rules) *bool { return &r.PromoteByFace })},
	{"check", "Check binds, and mate wins", onlyOneMove, "", switchField(func(r *Rules) *bool { return &r.Check })},
	{"lasting_anomalies", "Anomalies last beyond their turn", []Family{Anomalies}, "", switchField(func(r *Rules) *bool { return &r.LastingAnomalies })},
	{"check_stops_cascade", "Check stops a cascade", []Family{Cascades}, "", switchField(func(r *Rules) *bool { return &r.CheckStopsCascade })},
}

// Keys returns the keys that the game has in a rules file, beside its base, name and weights.
func (v Variant) Keys() (keys []RuleKey) {
	r, rows := &v.game.Rules, keysOf(v.game.Family)
	for _, row := range rows {
		key := RuleKey{Name: row.name, Label: row.label, Value: row.field.get(r)}
		if row.field.choices != nil {
			key.Choices = row.field.choices(r)
		}
		if slices.ContainsFunc(rows, func(other ruleKey) bool { return other.name == row.impliedBy }) {
			key.ImpliedBy = row.impliedBy
		}
		keys = append(keys, key)
	}
	return keys
}

// write returns the key's value as TOML.
func (key *ruleKey) write(r *Rules) string {
	switch value := key.field.get(r).(type) {
	case string:
		return strconv.Quote(value)
	case [6]string:
		return `["` + strings.Join(value[:], `", "`) + `"]`
	default:
		return fmt.Sprint(value)
	}
}

func keysOf(f Family) []ruleKey {
	return slices.DeleteFunc(slices.Clone(ruleKeys), func(key ruleKey) bool { return !slices.Contains(key.families, f) })
}

func switchField(field func(*Rules) *bool) ruleField {
	read := func(r *Rules, value any) error {
		on, ok := value.(bool)
		if !ok {
			return errors.New("it must be true or false, without quotes")
		}
		*field(r) = on
		return nil
	}
	return ruleField{get: func(r *Rules) any { return *field(r) }, read: read}
}

func readStart(r *Rules, value any) error {
	fen, ok := value.(string)
	if !ok {
		return errors.New("it must be a FEN in quotes")
	}
	r.Start = fen
	return nil
}

func diceChoices(r *Rules) []any {
	switch {
	case r.Retract:
		return []any{int64(2)}
	case r.Family == Spending:
		return []any{int64(2), int64(3)}
	default:
		return []any{int64(1), int64(2), int64(3)}
	}
}

func readDice(r *Rules, value any) error {
	switch count, _ := value.(int64); {
	case slices.Contains(diceChoices(r), any(count)):
		r.Dice = int(count)
		return nil
	case r.Retract:
		return errors.New("with retraction it must be the number 2")
	case r.Family == Spending:
		return errors.New("where each die buys a move it must be the number 2 or 3")
	default:
		return errors.New("it must be the number 1, 2 or 3")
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

func castlingChoices(r *Rules) []any {
	withRook := CastlingKingOrRook
	if r.Family == Spending {
		withRook = CastlingKingAndRook
	}
	return []any{castlingNames[CastlingKing], castlingNames[withRook], castlingNames[NoCastling]}
}

func readCastlingRule(r *Rules, value any) error {
	name, _ := value.(string)
	name = strings.ToLower(strings.TrimSpace(name))
	if choices := castlingChoices(r); !slices.Contains(choices, any(name)) {
		return fmt.Errorf("in this game it must be %q, %q or %q", choices...)
	}
	r.Castling = Castling(slices.Index(castlingNames, name))
	return nil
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
