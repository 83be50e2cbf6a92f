package match

import (
	"fmt"
	"io"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

const (
	maxOpenings     = 1_000_000
	maxOpeningBytes = 64 << 10
)

// ReadOpenings reads a file of positions, as pgn.PositionLines takes it. A line
// serves every variant, unless it begins with one.
func ReadOpenings(r io.Reader, variants []movegen.Variant) (map[movegen.Variant][]movegen.Position, error) {
	openings, count := map[movegen.Variant][]movegen.Position{}, 0
	for line, err := range pgn.PositionLines(r) {
		switch count++; {
		case err != nil:
			return nil, err
		case count > maxOpenings:
			return nil, fmt.Errorf("line %d: there are more than %d openings", line.Number, maxOpenings)
		case len(line.Text) > maxOpeningBytes:
			return nil, fmt.Errorf("line %d is longer than %d KiB", line.Number, maxOpeningBytes>>10)
		}
		for _, v := range variants {
			if line.Variant != nil && *line.Variant != v {
				continue
			}
			position, err := pgn.ParsePosition(v, line.Text)
			if err != nil {
				return nil, fmt.Errorf("line %d, as %v: %w", line.Number, v, err)
			}
			openings[v] = append(openings[v], position)
		}
	}
	for _, v := range variants {
		if len(openings[v]) == 0 {
			return nil, fmt.Errorf("no line is an opening for %v: give a FEN or steps such as roll:1 e2e4", v)
		}
	}
	return openings, nil
}
