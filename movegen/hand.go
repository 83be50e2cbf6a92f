package movegen

import "math/bits"

// hand is a multiset of up to three dice: two bits count each face from 1 to 8.
type hand uint16

const wholeHand = ^hand(0)

// die returns the hand of one die that shows the face.
func die(face int) hand { return 1 << (uint(face-1) * 2 & 15) }

func (h hand) count(face int) int { return int(h >> (uint(face-1) * 2 & 15) & 3) }

// only returns the dice that show the face.
func (h hand) only(face int) hand { return h & (3 * die(face)) }

func (h hand) size() int { return bits.OnesCount16(uint16(h)) + bits.OnesCount16(uint16(h&0xaaaa)) }

// lowest returns the lowest face of a hand that is not empty.
func (h hand) lowest() int { return bits.TrailingZeros16(uint16(h))/2 + 1 }

// shown has bit f-1 set for each face f in the hand.
func (h hand) shown() uint8 { return fourFacesShown[uint8(h)] | fourFacesShown[h>>8]<<4 }

var fourFacesShown = func() (table [256]uint8) {
	for h := range table {
		for i := range 4 {
			table[h] |= uint8(min(1, hand(h).count(i+1)) << i)
		}
	}
	return table
}()

// ways returns the number of orders in which the dice can fall.
func (h hand) ways() int {
	return int(orders[h.size()&3][bits.OnesCount8(h.shown())&3])
}

// orders goes by the number of dice, and of the faces that they show.
var orders = [4][4]uint8{0: {1}, 1: {1: 1}, 2: {1: 1, 2: 2}, 3: {1: 1, 2: 3, 3: 6}}

func (h hand) faces() []int {
	var faces []int
	for ; h != 0; h -= die(h.lowest()) {
		faces = append(faces, h.lowest())
	}
	return faces
}

func (h hand) String() string {
	var digits []byte
	for _, face := range h.faces() {
		digits = append(digits, '0'+byte(face))
	}
	return string(digits)
}

// sixSidedRolls lists the distinct rolls of one, two and three dice, ascending.
var sixSidedRolls = [4][]Step{1: listRolls(1, 1, 6), 2: listRolls(2, 1, 6), 3: listRolls(3, 1, 6)}

func listRolls(dice, lowest, highest int) []Step {
	if dice == 0 {
		return []Step{rollStep(0)}
	}
	var rolls []Step
	for face := lowest; face <= highest; face++ {
		for _, rest := range listRolls(dice-1, face, highest) {
			rolls = append(rolls, rollStep(rest.hand()+die(face)))
		}
	}
	return rolls
}
