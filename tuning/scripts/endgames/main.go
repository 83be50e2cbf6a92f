// Endgames fits the built-in models of the endgames, or measures searches against the exact values.
// Both run from the top of the checkout, for all games that have endgames or for those named:
//
//	go run ./tuning/scripts/endgames fit [GAME...]
//	go run ./tuning/scripts/endgames measure [GAME...]
package main

import (
	"context"
	"errors"
	"fmt"
	"log"
	"os"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/eval/endgame"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/cache"
	"github.com/alea-chess/alea/tuning/endgames"
)

var commands = map[string]func(context.Context, movegen.Variant, *search.Solver) error{"fit": fit, "measure": measure}

func main() {
	log.SetFlags(0)
	if err := run(os.Args[1:]); err != nil {
		log.Fatal(err)
	}
}

func run(args []string) error {
	if len(args) == 0 || commands[args[0]] == nil {
		return errors.New("usage: endgames fit|measure [GAME...]")
	}
	ids, solver := args[1:], &search.Solver{Cache: cache.Endgames()}
	if len(ids) == 0 {
		ids = movegen.VariantIDs(movegen.Variants())
	}
	for _, id := range ids {
		v, err := movegen.ParseVariant(id)
		if err == nil && endgame.Covers(v.Rules()) {
			err = commands[args[0]](context.Background(), v, solver)
		}
		if err != nil {
			return err
		}
	}
	return nil
}

func fit(ctx context.Context, v movegen.Variant, solver *search.Solver) error {
	model, err := endgames.Fit(ctx, v, solver, func(int) {})
	if err != nil {
		return err
	}
	data := model.Bytes()
	fmt.Printf("%v: %d bytes\n", v, len(data))
	return os.WriteFile("eval/weights/"+v.String()+".endgames", data, 0o644)
}

func measure(ctx context.Context, v movegen.Variant, solver *search.Solver) error {
	for kind := range movegen.Kind(endgame.Kinds) {
		fmt.Printf("%-10v %-7v", v, kind)
		for _, run := range []struct {
			name      string
			limits    search.Limits
			positions int
		}{{"one turn", search.Limits{Depth: 1}, 4000}, {"20,000 nodes", search.Limits{Nodes: 20_000}, 1000}} {
			e, err := endgames.Measure(ctx, eval.Builtin(v, eval.Auto), kind, solver, run.limits, run.positions)
			if err != nil {
				return err
			}
			fmt.Printf(" | %s: value %.4f, at worst %.3f, loss %.5f", run.name, e.Value, e.WorstValue, e.Loss)
		}
		fmt.Println()
	}
	return nil
}
