package api

import (
	"crypto/sha256"
	"encoding/hex"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// digestOf returns what the browser stores as the id of an imported game, and so must never change.
// It is a hash of the game's PGN, marked with the first version of that format that can hold it.
func digestOf(g *pgn.Game) string {
	text := g.String()
	if g.Start.Variant().IsBuiltin() && strings.Count(text, "{[%roll ") == countRolls(g.Entries) {
		text = strings.Replace(text, `[AleaFormat "2"]`, `[AleaFormat "1"]`, 1)
	}
	digest := sha256.Sum256([]byte(text))
	return hex.EncodeToString(digest[:12])
}

func countRolls(entries []pgn.Entry) (rolls int) {
	for _, entry := range entries {
		if entry.Step.Type() == movegen.Roll {
			rolls++
		}
		for _, variation := range entry.Variations {
			rolls += countRolls(variation.Entries)
		}
	}
	return rolls
}
