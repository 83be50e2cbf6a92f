// Package prior guesses, without playing them, which moves the evaluation will like best in a game with anomalies.
// A move's score is a sum of weights, which tuning/scripts/prior fits.
// It is public for the other packages of this module, and may change in any release.
package prior

import (
	_ "embed"
	"math"
	"slices"

	"github.com/alea-chess/alea/movegen"
)

// weightsFile has a signed byte for each feature.
//
//go:embed weights
var weightsFile string

var weights = func() (kinds [8]kindWeights) {
	for i := range len(weightsFile) {
		kinds[i/kindFeatures][i%kindFeatures] = int8(weightsFile[i])
	}
	return kinds
}()

// Unit is the weight of a feature that makes a move e times as likely to be the best.
const Unit = 8

const maxWidth = 16

// Likeliest returns up to so many of a state's moves, at most 16, the likeliest first. It overwrites
// the moves, of which there must be one at least. If the king can be taken, it returns just that.
func (v *Survey) Likeliest(s *movegen.State, moves []movegen.Step, width int) []movegen.Step {
	if v.read(s); v.takesKing {
		moves[0] = moves[slices.IndexFunc(moves, func(move movegen.Step) bool { return move.To() == v.enemyKing })]
		return moves[:1]
	}
	// Each entry is a score above its move, so that sorting keeps the two together.
	var buffer [maxWidth]int64
	ranked := buffer[:min(width, len(moves))]
	for i := range ranked {
		ranked[i] = math.MinInt64
	}
	from, ofPiece := movegen.Square(64), 0
	for _, move := range moves {
		if move.From() != from {
			from, ofPiece = move.From(), v.scorePiece(move)
		}
		if entry := int64(ofPiece+v.scoreTarget(move))<<32 | int64(move); entry > ranked[len(ranked)-1] {
			for i, other := range ranked {
				ranked[i], entry = max(entry, other), min(entry, other)
			}
		}
	}
	for i, entry := range ranked {
		moves[i] = movegen.Step(entry)
	}
	return moves[:len(ranked)]
}
