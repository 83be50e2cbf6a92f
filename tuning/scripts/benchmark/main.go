// Benchmark measures how well an engine decides, against decisions whose plausible choices have been rolled out.
//
//	go run ./tuning/scripts/benchmark -engine cmd=alea -engine 'cmd=alea option.Search=expectimax' score
//	go run ./tuning/scripts/benchmark -variant dice -decisions 300 -games 108 roll
//
// Score prints a table in Markdown. Roll adds decisions and games until there are so many, and can be stopped and resumed.
package main

import (
	"cmp"
	"context"
	"flag"
	"fmt"
	"log"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/tuning/match"
)

func main() {
	log.SetFlags(0)
	var (
		engines  []match.Engine
		variants []movegen.Variant
	)
	flag.Func("engine", "the `settings` of an engine to score, as in alea match, by default with a second a search; any others are compared with the first", func(text string) error {
		e, err := match.ParseEngine(text)
		e.Name = cmp.Or(e.Name, text)
		if e.Limit.Depth == 0 && e.Limit.Nodes == 0 {
			e.Limit.MoveTime = cmp.Or(e.Limit.MoveTime, time.Second)
		}
		engines = append(engines, e)
		return err
	})
	flag.Func("variant", "a `game`; give it again for another (default all)", func(id string) error {
		v, err := movegen.ParseVariant(id)
		variants = append(variants, v)
		return err
	})
	folder := flag.String("folder", "tuning/scripts/benchmark/decisions", "where the decisions are kept")
	count := flag.Int("decisions", 0, "the `number` of decisions to roll out or score in each game (default those that are there)")
	games := flag.Int("games", 0, "the `number` of games to roll out in each half, for each choice")
	lines := flag.Int("lines", 12, "the `number` of choices that an engine is to value; with 1 it plays, and gets no error")
	flag.Parse()
	if variants == nil {
		variants = movegen.Variants()
	}
	scoring := flag.Arg(0) == "score" && len(engines) > 0
	if flag.NArg() != 1 || (!scoring && (flag.Arg(0) != "roll" || *games < 2)) {
		log.Fatal("usage: benchmark [flags] -engine SETTINGS... score | benchmark [flags] -games N roll")
	}
	if scoring {
		fmt.Println(head)
	}
	for _, v := range variants {
		b, err := open(*folder, v)
		switch {
		case err != nil:
		case scoring:
			err = b.score(context.Background(), engines, *count, *lines)
		default:
			err = b.roll(context.Background(), *count, *games)
		}
		if err != nil {
			log.Fatal(err)
		}
	}
}
