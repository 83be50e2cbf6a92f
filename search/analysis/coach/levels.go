package coach

import (
	_ "embed"
	"encoding/json"
	"math"
	"sync"

	"github.com/alea-chess/alea/search"
)

//go:generate go run ../../../tuning/scripts/levels levels.json

//go:embed levels.json
var levelsFile []byte

// levelRates holds, by the id of each built-in game, the error rate of every skill level. They never rise.
var levelRates = sync.OnceValue(func() (rates map[string][search.MaxSkill + 1]float64) {
	if err := json.Unmarshal(levelsFile, &rates); err != nil {
		panic(err)
	}
	return rates
})

// findLevel asks what each level would have lost in as many decisions of the same games.
func (s *Summary) findLevel(records []Record) {
	if s.Decisions == 0 {
		return
	}
	var expected [search.MaxSkill + 1]float64
	for _, record := range records {
		s.LevelBorrowed = s.LevelBorrowed || record.House
		decisions := 0
		for _, side := range record.Sides {
			for _, t := range side.Turns {
				decisions += t.Decisions
			}
		}
		for level, rate := range levelRates()[record.Base] {
			expected[level] += rate * float64(decisions) / float64(s.Decisions)
		}
	}
	// A rate is known to within a factor, so the nearest is that by ratio.
	nearest := func(rate float64) (level int) {
		for level < search.MaxSkill && rate <= math.Sqrt(expected[level]*expected[level+1]) {
			level++
		}
		return level
	}
	s.Level, s.LevelInterval = new(nearest(s.ErrorRate)), [2]int{nearest(s.Interval[1]), nearest(s.Interval[0])}
}
