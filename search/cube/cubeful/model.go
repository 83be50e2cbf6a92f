package cubeful

import (
	_ "embed"
	"encoding/json"
	"fmt"
	"math"

	"github.com/alea-chess/alea/movegen"
)

// Model gives the equities of a leaf.
type Model struct {
	// Efficiency is how far an equity lies from that of a cube which can never be
	// turned (0) toward that of a game whose chances move without jumps (1).
	Efficiency float64 `json:"efficiency"`
	// Tilt, 0 or more, adds to the efficiency of the leader's cube and takes from the trailer's,
	// by the lead: a lead tends to grow by steps, and to be lost at a blow.
	Tilt float64 `json:"tilt"`
	// Stretch widens the evaluation's leads, or below 0 narrows them. A lead that is a
	// little off changes no turn, but it does change a take. From -1 to 0.5 the order of leads stays.
	Stretch float64 `json:"stretch"`
}

//go:embed models.json
var fittedModels []byte

// Fitted returns the model that was fitted to a game's rollouts. A house game borrows its base's.
func Fitted(v movegen.Variant) Model {
	var models map[string]Model
	err := json.Unmarshal(fittedModels, &models)
	model, ok := models[v.Base().String()]
	if !ok {
		panic(fmt.Sprintf("models.json has no model of %v (%v)", v.Base(), err))
	}
	return model
}

// cashPoint is the cubeless equity from which a double is passed in a game without jumps: a score of 80%.
const cashPoint = 0.6

// liveGain returns what the cube adds to a cubeless equity in a game without
// jumps. Its equity runs straight between the points where either player wins or cashes.
func liveGain(cubeless float64) (gain [None]float64) {
	const centred, owned = 1 / cashPoint, 2 / (1 + cashPoint)
	gain[Centre] = max(-1, min(centred*cubeless, 1)) - cubeless
	gain[Own] = min(owned*(cubeless+1)-1, 1) - cubeless
	gain[Opponent] = max(owned*(cubeless-1)+1, -1) - cubeless
	return gain
}

// Leaf is a position before its roll, as the evaluation sees it.
type Leaf struct {
	Win  float64 // the exact chance that this turn wins
	Rest float64 // the cubeless equity if it does not
	// Solved says that Rest comes from a solved endgame, and so needs no Stretch.
	Solved bool
	// Bare says that only the kings are left for good, with whom a level game stays level and the cube is dead.
	Bare bool
}

// Rolling returns the equities of a leaf at which the player does not double.
// The greatest jump, that of taking the king, is counted and not modelled.
func (m Model) Rolling(l Leaf) Equities {
	rest := l.Rest
	if !l.Solved {
		rest += m.Stretch * rest * (1 - rest*rest)
	}
	e := Certain(l.Win + (1-l.Win)*rest)
	switch {
	case !l.Bare:
		doublersLead := [None]float64{Centre: math.Abs(rest), Own: rest, Opponent: -rest}
		for c, gain := range liveGain(rest) {
			e[c] += (1 - l.Win) * gain * max(0, min(m.Efficiency+m.Tilt*doublersLead[c], 1))
		}
	// Only a chance to win is a lead: with a dead cube the evaluation's least error would be a double.
	case l.Win == 0 || e[None] < 0:
		return Certain(0)
	}
	return e
}
