package eval

import (
	"math"

	"github.com/alea-chess/alea/eval/internal/layer"
	"github.com/alea-chess/alea/movegen"
)

// This file describes the evaluation to a trainer, in floating point:
//
//	logit = Σ sign × scale × Terms[t]  +  Σ Output[side][n] × clamp(Σ Rows[r][n], 0, 1)²
//	value = sure + (1 - |sure|) × tanh(logit / 2)
//
// where the terms t and each side's rows r are those of the position's inputs. A
// FeatureSet adds rows, and each Bank has a second sum of its own.

// Parameters are weights in floating point.
type Parameters struct {
	Terms      []float32
	FeatureSet FeatureSet
	Banks      []Bank // none for classical weights
}

// Bank is NetworkWidth neurons for each side.
type Bank struct {
	Rows   []float32 // FeatureSet.Rows rows of NetworkWidth
	Output []float32 // NetworkWidth for the player, then for the opponent; each within ±MaxOutput
}

// The shape of the network.
const (
	MaxBanks     = 8
	NetworkWidth = layer.Width
	MaxOutput    = float32(layer.MaxOutput) / outputUnit
)

// Rows returns how many rows a Bank has with these features.
func (s FeatureSet) Rows() int {
	if s == 0 {
		return rowCount
	}
	return allRows
}

// None stands in an Input for a term or row that it does not have.
const None = -1

// Input is one fact about a position, and how it enters the evaluation.
type Input struct {
	Terms  [2]int16
	Rows   [2]int16 // in the player's layer and in the opponent's
	Sign   int8
	Scale  int8   // None, or the index in Features.Scales of a factor for the terms
	Mirror uint16 // the same fact with the files reversed
}

// The first inputs are the rows.
const (
	inputMobility = rowCount
	inputCount    = inputMobility + termTempo - termMobility
)

// Inputs returns every input, by its number.
func Inputs() []Input {
	inputs := make([]Input, inputCount)
	for i := range inputs {
		inputs[i] = Input{Terms: [2]int16{None, None}, Rows: [2]int16{None, None}, Sign: 1, Scale: None, Mirror: uint16(i)}
	}
	tables := []int{termKingZone, termKingRoom, termChecks, termMovable, termThreats, termRetracted, termMobility, termTempo}
	for i, start := range tables[:len(tables)-1] {
		for term := start; term < tables[i+1]; term++ {
			role, in := 2*(term-start)/(tables[i+1]-start), &inputs[inputOfTerm(uint16(term))]
			if start == termRetracted {
				role = 0
			}
			if in.Terms[0], in.Sign = int16(term), int8(1-2*role); start != termMobility {
				in.Rows[role] = int16(term)
			}
			if start == termThreats {
				in.Scale = int8(role)
			}
		}
	}
	for sq := range 2 * 64 {
		inputs[rowLastMove+sq].Rows[0], inputs[rowLastMove+sq].Mirror = int16(rowLastMove+sq), uint16(rowLastMove+(sq^7))
	}
	for i := range 2 * 6 * 64 {
		// The player counts as White.
		c, k, sq := movegen.Color(i/(6*64)), movegen.Kind(i/64%6), movegen.Square(i%64)
		in := &inputs[pieceRow(c, k, sq)]
		in.Rows = [2]int16{int16(pieceRow(c, k, sq)), int16(pieceRow(c^1, k, sq^56))}
		in.Terms[0], in.Sign, in.Mirror = int16(placementTerm(c, k, sq)), 1-2*int8(c), pieceRow(c, k, sq^7)
		if k != movegen.King {
			in.Terms[1] = termMaterial + int16(k)
		}
	}
	inputs[rowBias].Terms[0], inputs[rowBias].Rows = termTempo, [2]int16{rowBias, rowBias}
	return inputs
}

func inputOfTerm(term uint16) uint16 {
	if term >= termMobility {
		return term - termMobility + inputMobility
	}
	return term
}

// Features is a position as the evaluation sees it.
type Features struct {
	Inputs []uint16
	Scales [2]uint8 // in tenths
	// Sure is the chance that this turn wins the game, or less than 0, that it loses it.
	Sure Value
	// ExtraRows holds the rows that the network's FeatureSet adds to the player's layer and to the opponent's.
	ExtraRows [2][]uint16
}

// Extract fills f for a state that Evaluate takes, and reuses its memory.
func (e *Evaluator) Extract(s *movegen.State, f *Features) {
	board, rescued := *s, kingless(s)
	if f.Sure = -LastThrowLost; rescued {
		board, _ = s.Retracted()
	} else {
		f.Sure = e.winChance(s)
	}
	info, pieces := &e.info, &e.extracted
	pieces.empty(nil, viewOf(&board))
	info.update(e.classical, pieces, &board)
	info.pickRetraction(e.classical, &board, rescued)
	f.Inputs, f.ExtraRows = append(f.Inputs[:0], rowBias), [2][]uint16{f.ExtraRows[0][:0], f.ExtraRows[1][:0]}
	var sees FeatureSet
	if e.network != nil {
		e.pickRows(info, &board)
		sees = e.network.featureSet
	} else {
		info.addLastMove(&board)
	}
	for _, pairs := range [][]layer.Pair{pieces.terms[:], info.picks.Passing.Listed()} {
		for _, pair := range pairs {
			f.addRow(player, pair[player], sees)
			f.addRow(opponent, pair[opponent], sees)
		}
	}
	for victims := info.victims(); victims != 0; victims &= victims - 1 {
		t := info.threatOn(pieces, lowest(victims))
		f.addRow(player, pieces.threats[lowest(victims)].target[player], sees)
		f.addRow(player, uint16(t.row(player)), sees)
		f.addRow(opponent, uint16(t.row(opponent)), sees)
		for ; t.kinds() != 0; t = t.rest() {
			f.Inputs = append(f.Inputs, uint16(t.firstTerm()))
		}
	}
	for b := board.Occupied(); b != 0; b &= b - 1 {
		rows := &pieces.pieces[lowest(b)]
		f.Inputs = append(f.Inputs, rows.placed[player])
		f.addRow(player, rows.nearKing[player], sees)
		f.addRow(opponent, rows.nearKing[opponent], sees)
	}
	for role := range info.sides {
		a := &info.sides[role]
		f.Scales[role] = uint8(a.threatScale)
		for i, attacks := range a.attacks[movegen.Knight:movegen.King] {
			f.Inputs = append(f.Inputs, inputOfTerm(uint16(mobilityTerm(role, i, count(attacks&^a.own)))))
		}
	}
}

// addRow takes a row that is picked for a layer, if it is an input or of a group that the network sees.
func (f *Features) addRow(role int, row uint16, sees FeatureSet) {
	if row < rowCount {
		f.Inputs = append(f.Inputs, row)
	} else if sees&groupOfRow[row] != 0 {
		f.ExtraRows[role] = append(f.ExtraRows[role], row)
	}
}

func termUnit(term int) float32 {
	if term >= termThreats && term < termRetracted {
		return float32(logitUnit) / plainThreatScale
	}
	return logitUnit
}

// Parameters returns the weights in floating point.
func (w *Weights) Parameters() Parameters {
	p := Parameters{Terms: make([]float32, termCount)}
	for term := range p.Terms {
		p.Terms[term] = float32(w.classical.weights[term]) / termUnit(term)
	}
	if w.network == nil {
		return p
	}
	p.FeatureSet = w.network.featureSet
	for _, b := range w.network.banks {
		p.Banks = append(p.Banks, Bank{unquantise(b.rows[:p.FeatureSet.Rows()], layer.One), unquantise(b.output[:], outputUnit)})
	}
	return p
}

// Quantise returns the weights nearest to some parameters, which must have the
// lengths that Weights.Parameters gives them.
func Quantise(v movegen.Variant, p Parameters) *Weights {
	var terms [termSpace]int16
	for term, x := range p.Terms[:termCount] {
		terms[term] = round(x*termUnit(term), math.MaxInt16)
	}
	var n *network
	if len(p.Banks) > 0 {
		n = newNetwork(p.FeatureSet, len(p.Banks))
		for i, b := range p.Banks {
			quantise(n.banks[i].rows[:len(b.Rows)/layer.Width], b.Rows, layer.One, math.MaxInt16)
			for row := range allRows {
				if !p.FeatureSet.sees(row) {
					n.banks[i].rows[row] = layer.Row{}
				}
			}
			quantise(n.banks[i].output[:], b.Output, outputUnit, layer.MaxOutput)
		}
	}
	n.mergeThreats()
	return newWeights(v, &terms, n)
}

func round(x, limit float32) int16 { return int16(math.Round(float64(max(-limit, min(x, limit))))) }

func quantise(rows []layer.Row, from []float32, unit, limit float32) {
	for i := range len(rows) * layer.Width {
		rows[i/layer.Width][i%layer.Width] = round(from[i]*unit, limit)
	}
}

func unquantise(rows []layer.Row, unit float32) []float32 {
	values := make([]float32, len(rows)*layer.Width)
	for i := range values {
		values[i] = float32(rows[i/layer.Width][i%layer.Width]) / unit
	}
	return values
}
