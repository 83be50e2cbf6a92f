package match

import (
	"fmt"
	"math"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/search/stats"
)

// anchor gives one engine, or stats.Average, its rating.
type anchor struct {
	engine int
	rating float64
}

// parseAnchor reads NAME, NAME=RATING, or a RATING for the average.
func parseAnchor(text string, names []string) (anchor, error) {
	const farthest = 100_000
	find := func(name string) int {
		if exact := slices.Index(names, strings.TrimSpace(name)); exact >= 0 {
			return exact
		}
		return slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, strings.TrimSpace(name)) })
	}
	if text == "" {
		return anchor{engine: stats.Average}, nil
	} else if engine := find(text); engine >= 0 {
		return anchor{engine: engine}, nil
	}
	cut := strings.LastIndex(text, "=")
	name := text[:max(cut, 0)]
	rating, err := strconv.ParseFloat(strings.TrimSpace(text[cut+1:]), 64)
	switch {
	case (name != "" && find(name) < 0) || (cut < 0 && err != nil):
		return anchor{}, fmt.Errorf("the anchor %.80q names no engine: give NAME or NAME=RATING for one of %q, or a rating for their average", text, names)
	case err != nil || !(math.Abs(rating) <= farthest):
		return anchor{}, fmt.Errorf("the anchor's rating must be a number from -%d to %[1]d, not %.80q", farthest, text[cut+1:])
	case name == "":
		return anchor{stats.Average, rating}, nil
	}
	return anchor{find(name), rating}, nil
}

// ratingList is a fit with its anchor.
type ratingList struct {
	fit    *stats.Ratings
	anchor anchor
	groups []int // 1 for the anchor's, and 0 for an engine without games
}

func (s *standings) rate() ratingList {
	var pairings []stats.Pairing
	for a, row := range s.crosstable {
		for b, t := range row {
			if a < b && t != nil {
				pairings = append(pairings, stats.Pairing{Players: [2]int{a, b}, Pairs: s.scores(t)})
			}
		}
	}
	list := ratingList{stats.Rate(len(s.names), pairings), s.anchor, make([]int, len(s.names))}
	leaders := []int{list.fit.Groups[max(s.anchor.engine, 0)]}
	for engine, leader := range list.fit.Groups {
		if s.engines[engine].counts.Games == 0 {
			continue
		}
		if !slices.Contains(leaders, leader) {
			leaders = append(leaders, leader)
		}
		list.groups[engine] = 1 + slices.Index(leaders, leader)
	}
	return list
}

func (l ratingList) anchorOf(engine int) anchor {
	if l.groups[engine] == 1 {
		return l.anchor
	}
	return anchor{engine: stats.Average}
}

func (l ratingList) rating(engine int) float64 {
	from := l.anchorOf(engine)
	return from.rating + l.fit.Elo(engine, from.engine)
}

func (l ratingList) entry(engine int) *stats.Rated {
	if l.groups[engine] == 0 {
		return nil
	}
	entry := &stats.Rated{Rating: l.rating(engine), RatingGroup: l.groups[engine]}
	if from := l.anchorOf(engine); from.engine != engine {
		entry.RatingError, _ = l.fit.Margin(engine, from.engine)
	}
	return entry
}
