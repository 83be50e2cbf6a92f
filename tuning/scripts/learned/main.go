// Learned prints what the built-in networks make of each game, as a Markdown
// table: the worth of the pieces in Elo, and White's expected score at the start.
package main

import (
	"context"
	"fmt"
	"log"
	"math"
	"math/rand/v2"
	"strings"
	"unicode"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

const (
	games      = 300
	turns      = 30 // of each game, so that endings do not outweigh the rest
	startNodes = 3_000_000
)

func main() {
	searcher, err := search.New(search.DefaultHash)
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println("| game | pawn | knight | bishop | rook | queen | White's score |\n|---|---|---|---|---|---|---|")
	for _, v := range movegen.Variants() {
		searcher.UseWeights(eval.Builtin(v, eval.Network))
		fmt.Printf("| `%v` |", v)
		for _, elo := range pieceWorth(searcher, v) {
			fmt.Printf(" %.0f |", elo)
		}
		start := searcher.Search(context.Background(), movegen.Start(v), search.Limits{Nodes: startNodes}, nil)
		fmt.Printf(" %.1f%% |\n", 100*start.Lines[0].Value.Score())
	}
}

// pieceWorth returns the mean Elo that a side loses with each kind of piece, over
// positions of self-play in which the king cannot be taken with or without it.
func pieceWorth(searcher *search.Searcher, v movegen.Variant) (worth [movegen.King]float64) {
	var counts [movegen.King]float64
	rng := rand.New(rand.NewPCG(1, 1))
	for range games {
		for s := movegen.Start(v); s.Phase() != movegen.Over && s.MoveNumber() <= turns/2; {
			if s.FirstRollDue() {
				forEachRemoval(&s, func(k movegen.Kind, sign float64, whole, without movegen.State) {
					worth[k] += sign * (elo(searcher.Value(whole, 0)) - elo(searcher.Value(without, 0)))
					counts[k]++
				})
			}
			if s.Phase() == movegen.Rolling {
				s.Play(s.RandomStep(rng))
				continue
			}
			for _, action := range searcher.Search(context.Background(), s, search.Limits{Depth: 1}, nil).Lines[0].Turn {
				s.Play(action)
			}
		}
	}
	for k := range worth {
		worth[k] /= counts[k]
	}
	return worth
}

func elo(v eval.Value) float64 { return 400 * math.Log10(v.Score()/(1-v.Score())) }

// forEachRemoval takes each piece off in turn. The sign is 1 for the player's own.
func forEachRemoval(s *movegen.State, visit func(k movegen.Kind, sign float64, whole, without movegen.State)) {
	quiet := func(fen string) (movegen.State, bool) {
		s, err := movegen.ParseFEN(s.Variant(), fen)
		return s, err == nil && s.Phase() != movegen.Over && eval.KingChance(&s) == 0
	}
	fen := s.FEN()
	whole, ok := quiet(fen)
	for i, letter := range fen[:strings.IndexByte(fen, ' ')] {
		if k := strings.IndexRune("pnbrq", unicode.ToLower(letter)); ok && k >= 0 {
			sign := 1.0
			if unicode.IsUpper(letter) != (s.Side() == movegen.White) {
				sign = -1
			}
			if without, ok := quiet(fen[:i] + "1" + fen[i+1:]); ok {
				visit(movegen.Kind(k), sign, whole, without)
			}
		}
	}
}
