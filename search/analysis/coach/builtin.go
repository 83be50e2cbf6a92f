package coach

import (
	"bytes"
	"embed"
	"encoding/json"

	"github.com/alea-chess/alea/movegen"
)

//go:generate sh puzzles/make

//go:embed puzzles/*.jsonl
var puzzleFiles embed.FS

// BuiltinPuzzles returns the set that comes with a built-in game. A house game has none.
func BuiltinPuzzles(v movegen.Variant) (puzzles []*Puzzle, err error) {
	if !v.IsBuiltin() {
		return nil, nil
	}
	text, err := puzzleFiles.ReadFile("puzzles/" + v.String() + ".jsonl")
	if err != nil {
		return nil, err
	}
	for line := range bytes.Lines(text) {
		puzzle := new(Puzzle)
		if err := json.Unmarshal(line, puzzle); err != nil {
			return nil, err
		}
		puzzles = append(puzzles, puzzle)
	}
	return puzzles, nil
}
