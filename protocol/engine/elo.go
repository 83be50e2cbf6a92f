package engine

import "github.com/alea-chess/alea/search"

// ratings holds the Elo of every fifth level, from level 0 up. That one's is set by definition.
// Each of the others adds the step that docs/figures.md gives for dice-legal, rounded to tens.
var ratings = [...]int{1000, 1130, 1290, 1530, 1780}

const levelsPerRating = search.MaxSkill / (len(ratings) - 1)

// levelOfElo returns the level whose rating is nearest, with those between the measured ones evenly spaced.
func levelOfElo(elo int) int {
	i := 0
	for i < len(ratings)-2 && elo > ratings[i+1] {
		i++
	}
	step := ratings[i+1] - ratings[i]
	return i*levelsPerRating + (levelsPerRating*(elo-ratings[i])+step/2)/step
}

// Handicap returns how many levels below full strength the options ask for.
func (s Settings) Handicap() int {
	if s.limitStrength {
		return search.MaxSkill - levelOfElo(s.elo)
	}
	return search.MaxSkill - s.skill
}
