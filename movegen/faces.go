package movegen

import (
	"cmp"
	"fmt"
	"slices"
	"strings"
	"unicode"
)

// Dice returns how many dice a turn's first roll throws, and how many faces each has.
func (v Variant) Dice() (count, faces int) { return v.game.Dice, v.game.faceCount() }

func (r *Rules) faceCount() int {
	if r.Family == Cascades {
		return 8
	}
	return 6
}

// FaceKinds returns the kinds of piece that a face lets the player move, in the
// games where the dice name pieces.
func (v Variant) FaceKinds(face int) (kinds []Kind) {
	for set := v.game.kindsOf(die(face)); set != 0; set &= set - 1 {
		kinds = append(kinds, set.first())
	}
	return kinds
}

// FaceName says in a word or two what a face means for the player: "knight", "c-file", "phantom".
func (s *State) FaceName(face int) string {
	switch g := s.game(); {
	case g.Family == Cascades:
		return fmt.Sprintf("%c-file", s.fileLetter(face))
	case g.Family == Anomalies && anomalyOfFace[face] == CallOfDarkness:
		first, second := calledKinds(face)
		return fmt.Sprintf("%vs and %vs", first, second)
	case g.Family == Anomalies:
		return anomalyOfFace[face].String()
	case g.Reroll && face == 6:
		return "six"
	default:
		return g.kindsOf(die(face)).faceName()
	}
}

func (set KindSet) faceName() string {
	var names []string
	for ; set != 0; set &= set - 1 {
		names = append(names, set.first().String())
	}
	slices.Reverse(names)
	return cmp.Or(strings.Join(names, " or "), "blank")
}

func (s *State) fileLetter(face int) rune {
	if s.side == Black {
		return rune('h' + 1 - face)
	}
	return rune('a' - 1 + face)
}

// ParseRoll returns the roll that a person typed: "256", "2,5,6", "2 5 6", the
// letters or figurines of the pieces, or in superperm that of the file.
func (s *State) ParseRoll(text string) (Step, error) {
	digits := "roll:"
	for _, r := range strings.TrimPrefix(strings.ToLower(strings.TrimSpace(text)), "roll:") {
		switch face := s.typedFace(r); {
		case unicode.IsSpace(r) || strings.ContainsRune(",;-+/\ufe0e\ufe0f", r):
		case face == 0:
			return 0, fmt.Errorf("roll %.40q: %q is no face of a die in %s", text, r, s.variant.Name())
		case face == severalFaces:
			return 0, fmt.Errorf("roll %.40q: %q is on several faces in %s, so give the number", text, r, s.variant.Name())
		default:
			digits += string(rune('0' + face))
		}
	}
	return s.ParseStep(digits)
}

const severalFaces = -1

// typedFace returns the face that a character in lower case stands for, 0 for none, or severalFaces.
func (s *State) typedFace(r rune) int {
	switch {
	case r >= '1' && r <= '8':
		return int(r - '0')
	case r >= '⚀' && r <= '⚅':
		return int(r-'⚀') + 1
	case r >= '♔' && r <= '♟':
		r = rune("kqrbnp"[(r-'♔')%6])
	}
	g := s.game()
	for face := 1; face <= 8 && g.Family == Cascades; face++ {
		if r == s.fileLetter(face) {
			return face
		}
	}
	letter, found := string(unicode.ToUpper(r)), 0
	if alone := slices.Index(g.Faces[:], letter); alone >= 0 {
		return alone + 1
	}
	for i, letters := range g.Faces {
		switch {
		case !strings.Contains(letters, letter):
		case found == 0:
			found = i + 1
		case letters != g.Faces[found-1]:
			return severalFaces
		}
	}
	return found
}
