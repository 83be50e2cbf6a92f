// Package cubeful searches with the values of a game that is played with a doubling cube.
// It is public only for the script that fits its model, and is no API.
package cubeful

// Cube is where the cube lies, as one player sees it.
type Cube int

// The places of the cube. With None the game is played without one.
const (
	Centre Cube = iota
	Own
	Opponent
	None
)

// Reversed returns the same place as the other player sees it.
func (c Cube) Reversed() Cube { return [...]Cube{Centre, Opponent, Own, None}[c] }

// Equities holds what a player expects to win for each place of the cube, in
// units of the stake. With no gammons each lies between -1 and 1.
type Equities [None + 1]float64

// Certain returns the equities of a game that is over.
func Certain(points float64) Equities { return Equities{points, points, points, points} }

// Reversed returns the other player's equities.
func (e Equities) Reversed() Equities { return Equities{-e[Centre], -e[Opponent], -e[Own], -e[None]} }

// Take returns the equity of a double that is taken.
func (e Equities) Take() float64 { return 2 * e[Opponent] }

// tie is the difference below which equities count as equal: sums of chances differ in their last bits.
const tie = 1e-9

// Passes reports whether the opponent should refuse a double.
func (e Equities) Passes() bool { return e.Take() > 1+tie }

// Doubles reports whether the player may and should double.
func (e Equities) Doubles(c Cube) bool {
	return (c == Centre || c == Own) && (e.Passes() || e.Take() > e[c]+tie)
}

// beforeCube turns the equities of rolling into those of a player who may first double.
func (e Equities) beforeCube() Equities {
	doubled := min(e.Take(), 1)
	return Equities{max(e[Centre], doubled), max(e[Own], doubled), e[Opponent], e[None]}
}

// orBetter returns the best for each place of the cube, since each may call for another turn.
func (e Equities) orBetter(other Equities) Equities {
	for c, equity := range other {
		if equity > e[c] {
			e[c] = equity
		}
	}
	return e
}
