package engine

import (
	"fmt"
	"os"
	"regexp"
	"strconv"
	"strings"
	"testing"

	"github.com/alea-chess/alea/search"
)

func TestEloChoosesTheNearestLevel(t *testing.T) {
	e, err := NewLocal("test")
	if err != nil {
		t.Fatal(err)
	}
	level := func(name string, value any) int {
		if err := e.SetOption(t.Context(), name, fmt.Sprint(value)); err != nil {
			t.Fatal(err)
		}
		return search.MaxSkill - e.Settings.Handicap()
	}
	if level("Skill Level", 13) != 13 || level("UCI_Elo", ratings[0]) != 13 || level("UCI_LimitStrength", true) != 0 {
		t.Error("UCI_Elo must count only under UCI_LimitStrength, and then before Skill Level")
	}
	for i, elo := range ratings {
		if got := level("UCI_Elo", elo); got != 5*i {
			t.Errorf("%d gives level %d", elo, got)
		}
	}
	for elo, last := ratings[0], 0; elo <= ratings[len(ratings)-1]; elo++ {
		got := level("UCI_Elo", elo)
		if got != last && got != last+1 {
			t.Fatalf("%d gives level %d after %d", elo, got, last)
		}
		last = got
	}
	if level("UCI_LimitStrength", false) != 13 {
		t.Error("Skill Level does not come back")
	}
}

func TestRatingsAreThoseOfTheDocs(t *testing.T) {
	row := func(page, heading, name string) (numbers []int) {
		text, err := os.ReadFile("../../docs/" + page)
		_, section, _ := strings.Cut(string(text), "## "+heading)
		for _, digits := range regexp.MustCompile(`\d+`).FindAllString(regexp.MustCompile("\\| `"+name+"` .*").FindString(section), -1) {
			n, _ := strconv.Atoi(digits)
			numbers = append(numbers, n)
		}
		if len(numbers) < len(ratings) {
			t.Fatalf("%s has no row for %s: %v", page, name, err)
		}
		return numbers
	}
	if scale := row("gui.md", "Strength", "UCI_Elo"); [len(ratings)]int(scale) != ratings {
		t.Errorf("the docs give %v, the code %v", scale, ratings)
	}
	measured := row("figures.md", "Skill levels", "dice-legal")
	for i := range len(ratings) - 1 {
		if step, elo, margin := ratings[i+1]-ratings[i], measured[2*i], measured[2*i+1]; step < elo-margin || step > elo+margin {
			t.Errorf("the step to level %d is %d, but %d ±%d was measured", 5*i+5, step, elo, margin)
		}
	}
}
