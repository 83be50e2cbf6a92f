package match

import (
	"fmt"
	"math"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/search/stats"
)

// SPRT is a sequential test of the first engine against the second.
type SPRT = stats.SPRT

// ParseSPRT reads "ELO0,ELO1" or "ELO0,ELO1,ALPHA,BETA". The error rates are 0.05 unless given.
func ParseSPRT(text string) (*SPRT, error) {
	t := &SPRT{Alpha: 0.05, Beta: 0.05}
	parts := strings.Split(text, ",")
	if len(parts) != 2 && len(parts) != 4 {
		return nil, fmt.Errorf("an SPRT is ELO0,ELO1 or ELO0,ELO1,ALPHA,BETA, not %q", text)
	}
	for i, part := range parts {
		n, err := strconv.ParseFloat(strings.TrimSpace(part), 64)
		if err != nil || math.IsNaN(n) || math.Abs(n) > 1000 {
			return nil, fmt.Errorf("%q in the SPRT is no number from -1000 to 1000", part)
		}
		*[]*float64{&t.Elo0, &t.Elo1, &t.Alpha, &t.Beta}[i] = n
	}
	if t.Elo0 >= t.Elo1 || min(t.Alpha, t.Beta) <= 0 || max(t.Alpha, t.Beta) >= 0.5 {
		return nil, fmt.Errorf("an SPRT needs ELO0 below ELO1 and error rates between 0 and 0.5, not %q", text)
	}
	return t, nil
}
