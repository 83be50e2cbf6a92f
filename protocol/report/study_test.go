package report

import (
	"encoding/xml"
	"math"
	"regexp"
	"strings"
	"testing"

	"github.com/alea-chess/alea/search/study"
)

func examples() []*study.Result {
	open := study.Number(math.Inf(1))
	return []*study.Result{{
		Variant: "dice", Name: "Dice Chess", Games: 4, WhiteScore: 0.523, WhiteScoreInterval: study.Interval{0.51, 0.536},
		Turns:   study.Length{Median: 30, P90: 50, Distribution: []study.Count{{Turns: 10, Games: 1}, {Turns: 30, Games: 2}, {Turns: 500, Games: 1}}},
		Decided: &study.Decided{Threshold: 0.75, WinnerScore: []study.Number{0.5, 0.6, 1}},
		Pieces:  []study.Worth{{Piece: "rook", Elo: -0.2, EloInterval: study.Interval{-open, 20}}, {Piece: "pawn", Elo: 382, EloInterval: study.Interval{-open, open}}},
		Skill:   []study.Skill{{Opponent: "random", Elo: 700, EloInterval: study.Interval{500, open}, GamesNeeded: open}},
	}, {
		Variant: "kitchen", Name: `<script>"`, Rules: "<b>", BorrowedWeights: "classic", Games: 1,
		Endings: map[string]study.Number{"fifty-moves": 1}, EndingsInterval: map[string]study.Interval{"fifty-moves": {0.2, 1}},
	}}
}

func TestStudyAsText(t *testing.T) {
	text := Study(examples())
	for _, want := range []string{
		`^ +dice +kitchen$`, `White's score +52.3% \(51.0 to 53.6\) +0.0%`, `fifty moves +none +100.0% \(20.0 to 100.0\)$`,
		`rook +0 \(-∞ to 20\) +none$`, `pawn +too few games`, `against random +700 \(500 to ∞\)`, `^kitchen plays on weights borrowed from classic`,
	} {
		if !regexp.MustCompile("(?m)" + want).MatchString(text) {
			t.Errorf("no %s in\n%s", want, text)
		}
	}
	if strings.Contains(text, "checkmate") || strings.Contains(text, "dice plays on") {
		t.Error(text)
	}
}

func TestStudyPage(t *testing.T) {
	for _, results := range [][]*study.Result{examples(), examples()[:1], examples()[1:]} {
		page := StudyPage(results)
		if regexp.MustCompile(`<script|<b>|NaN|Inf|%!`).MatchString(page) {
			t.Fatal(page)
		}
		pictures := regexp.MustCompile(`<svg.*</svg>`).FindAllString(page, -1)
		if len(pictures) < 5 {
			t.Errorf("%d charts", len(pictures))
		}
		for _, picture := range pictures {
			if err := xml.Unmarshal([]byte(picture), new(struct{})); err != nil {
				t.Error(err, picture)
			}
		}
	}
}

func TestADotLiesAtItsValue(t *testing.T) {
	picture := StudyFragment(examples()[:1])
	// The axis runs from 50% at 113 to 54% at 422.
	if !strings.Contains(picture, `cx="290.7"`) || !strings.Contains(picture, ">54%<") {
		t.Error(picture)
	}
}
