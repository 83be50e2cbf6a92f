package movegen

import (
	"fmt"
	"strings"
)

// Variant is a set of rules.
type Variant uint8

// The games that docs/rules.md describes.
const (
	Dice Variant = iota
	Bad3
	Bad2
	Bad2Retract
	Paranormal
	Superperm
	Triple
)

type traits struct {
	id          string
	dice, faces uint8
	// specialMoves is whether castling and en passant exist.
	specialMoves bool
}

var variants = [...]traits{
	Dice:        {id: "dice", dice: 1, faces: 6, specialMoves: true},
	Bad3:        {id: "bad3", dice: 3, faces: 6, specialMoves: true},
	Bad2:        {id: "bad2", dice: 2, faces: 6, specialMoves: true},
	Bad2Retract: {id: "bad2-retract", dice: 2, faces: 6, specialMoves: true},
	Paranormal:  {id: "paranormal", dice: 1, faces: 6},
	Superperm:   {id: "superperm", dice: 1, faces: 8},
	Triple:      {id: "triple", dice: 3, faces: 6, specialMoves: true},
}

// Variants returns every variant, in the order of their constants.
func Variants() []Variant {
	all := make([]Variant, len(variants))
	for i := range all {
		all[i] = Variant(i)
	}
	return all
}

// String returns the variant's id, such as "bad2-retract".
func (v Variant) String() string { return variants[v].id }

func (v Variant) isBadChess() bool { return v >= Bad3 && v <= Bad2Retract }

// ParseVariant returns the variant with the given id, in any letter case.
func ParseVariant(id string) (Variant, error) {
	for i, t := range variants {
		if strings.EqualFold(t.id, strings.TrimSpace(id)) {
			return Variant(i), nil
		}
	}
	return 0, fmt.Errorf("unknown variant %.40q: choose one of %s", id, strings.Join(VariantIDs(Variants()), ", "))
}

// VariantIDs returns the ids of some variants.
func VariantIDs(list []Variant) []string {
	ids := make([]string, len(list))
	for i, v := range list {
		ids[i] = v.String()
	}
	return ids
}
