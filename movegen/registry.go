package movegen

import (
	"crypto/sha256"
	"encoding/binary"
	"errors"
	"fmt"
	"math"
	"slices"
	"sync"
)

// games is the table of rules. Searches read it without a lock, which is safe
// because a row is written only while nobody holds its number.
var games [math.MaxUint8 + 1]*game

// keySalts is a column of that table, apart because every node asks for it.
var keySalts [len(games)]uint64

const (
	firstHouseGame = Variant(len(builtinGames))
	// trialRow holds a game while its start position is checked.
	trialRow = Variant(math.MaxUint8)
)

// registry hands out the numbers of house games.
var registry struct {
	sync.Mutex
	holds [len(games)]int
	kept  [len(games)]bool // for good, whatever is released
	free  []Variant        // longest unused first
	known []Variant
}

func init() {
	for i, d := range builtinGames {
		v := Variant(i)
		d.base, d.Start = v, chessStart
		g := newGame(d)
		g.spec, g.fingerprint = d.id, fingerprintOf(d.id)
		keySalts[v] = g.fingerprint
		if v <= Triple {
			keySalts[v] = uint64(v) << 40 // the bench counts of these games, which workers compare, rest on their keys
		}
		games[v], registry.kept[v], registry.known = g, true, append(registry.known, v)
		g.start, _ = ParseFEN(v, chessStart) // every game can begin there
	}
	for v := firstHouseGame; v < trialRow; v++ {
		registry.free = append(registry.free, v)
	}
}

func fingerprintOf(text string) uint64 {
	sum := sha256.Sum256([]byte(text))
	return binary.LittleEndian.Uint64(sum[:])
}

// Variants returns the built-in games in the order of their constants, then the
// house games that have been made known.
func Variants() []Variant {
	registry.Lock()
	defer registry.Unlock()
	return slices.Clone(registry.known)
}

// MakeKnown lets Variants and ParseVariant find house games by their ids, in
// place of any that had those ids. Their numbers are never used again for others.
func MakeKnown(house ...Variant) {
	registry.Lock()
	defer registry.Unlock()
	for _, v := range house {
		registry.kept[v] = true
		i := slices.IndexFunc(registry.known, func(old Variant) bool { return old.String() == v.String() })
		if i < 0 {
			registry.known = append(registry.known, v)
		} else {
			registry.known[i] = v
		}
	}
}

// Release gives back a house game, once for each time that it was read. After
// the last its number may come to mean another game, so no State of it may be
// used again. Only a program that meets more than 247 house games needs to.
func (v Variant) Release() {
	registry.Lock()
	defer registry.Unlock()
	if registry.kept[v] || registry.holds[v] == 0 {
		return
	}
	registry.holds[v]--
	if registry.holds[v] == 0 {
		registry.free = append(registry.free, v)
	}
}

var errTableFull = fmt.Errorf("at most %d house games can be in use at a time", trialRow-firstHouseGame)

// register returns the number of a house game, which the caller then holds.
// Equal games share one. Any error but errTableFull is about the start position.
func register(d definition) (Variant, error) {
	g := newGame(d)
	registry.Lock()
	defer registry.Unlock()
	if err := g.settleStart(); err != nil {
		return 0, err
	}
	g.spec, g.fingerprint = g.oneLine(), fingerprintOf(g.base.String()+g.differences())
	if v, ok := holdSpec(g.spec); ok {
		return v, nil
	}
	if len(registry.free) == 0 {
		return 0, errTableFull
	}
	v := registry.free[0]
	g.start.variant = v
	games[v], keySalts[v], registry.holds[v], registry.free = g, g.fingerprint, 1, registry.free[1:]
	return v, nil
}

// holdSpec takes a game that is still in the table. The registry must be locked.
func holdSpec(spec string) (Variant, bool) {
	for v := firstHouseGame; v < trialRow && games[v] != nil; v++ {
		if games[v].spec == spec {
			registry.free = slices.DeleteFunc(registry.free, func(free Variant) bool { return free == v })
			registry.holds[v]++
			return v, true
		}
	}
	return 0, false
}

// settleStart reads the start position under the game's own rules, and writes it
// in the one form that equal games share. The registry must be locked.
func (g *game) settleStart() (err error) {
	games[trialRow] = g
	if g.start, err = ParseFEN(trialRow, g.Start); err != nil {
		return err
	}
	if err := g.start.checkRights(g.Start); err != nil {
		return err
	}
	if g.start.phase == Over {
		return errors.New("the game would be over before its first turn: " + g.start.ending.String())
	}
	usual, _ := ParseFEN(trialRow, chessStart)
	g.Start = g.start.FEN()
	if g.start == usual {
		g.Start = chessStart
	}
	return nil
}
