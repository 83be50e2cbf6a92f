package movegen

import (
	"fmt"
	"strings"
	"unicode"
)

// Dice returns how many dice a turn's first roll throws, and how many faces each has.
func (v Variant) Dice() (count, faces int) { return int(variants[v].dice), int(variants[v].faces) }

// FaceKinds returns the kinds of piece that a face lets the player move, in the
// games where the dice name pieces.
func (v Variant) FaceKinds(face int) []Kind {
	switch {
	case v == Paranormal || v == Superperm || (v.isBadChess() && face == 6):
		return nil
	case v.isBadChess() && face == 5:
		return []Kind{Queen, King}
	default:
		return []Kind{Kind(face - 1)}
	}
}

// FaceName says in a word or two what a face means for the player: "knight", "c-file", "phantom".
func (s *State) FaceName(face int) string {
	switch kinds := s.variant.FaceKinds(face); {
	case s.variant == Superperm:
		return fmt.Sprintf("%c-file", s.fileLetter(face))
	case s.variant == Paranormal && face >= 2 && face <= 4:
		first, second := CalledKinds(face)
		return fmt.Sprintf("%vs and %vs", first, second)
	case s.variant == Paranormal:
		return [...]string{1: "curse", 5: "phantom", 6: "shadow"}[face]
	case len(kinds) == 0:
		return "six"
	case len(kinds) == 2:
		return "king or queen"
	default:
		return kinds[0].String()
	}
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
			return 0, fmt.Errorf("roll %.40q: %q is no face of a die in %v", text, r, s.variant)
		default:
			digits += string(rune('0' + face))
		}
	}
	return s.ParseStep(digits)
}

// typedFace returns the face that a character in lower case stands for, or 0.
func (s *State) typedFace(r rune) int {
	switch {
	case r >= '1' && r <= '8':
		return int(r - '0')
	case r >= '⚀' && r <= '⚅':
		return int(r-'⚀') + 1
	case r >= '♔' && r <= '♟':
		r = rune("kqrbnp"[(r-'♔')%6])
	}
	_, faces := s.variant.Dice()
	for face := 1; face <= faces; face++ {
		for _, k := range s.variant.FaceKinds(face) {
			if r == rune(kindLetters[k]) {
				return face
			}
		}
		if s.variant == Superperm && r == s.fileLetter(face) {
			return face
		}
	}
	return 0
}
