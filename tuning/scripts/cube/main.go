// Cube fits the model of the cube's worth, and plays it against fixed
// thresholds. Both print a table in Markdown.
//
//	go run ./tuning/scripts/cube fit search/cube/cubeful/models.json
//	go run ./tuning/scripts/cube match
package main

import (
	"encoding/json"
	"flag"
	"fmt"
	"log"
	"os"

	"github.com/moby/sys/atomicwriter"
	"golang.org/x/sync/errgroup"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/cube/cubeful"
)

func main() {
	log.SetFlags(0)
	var b budget
	flag.IntVar(&b.games, "games", 12000, "the most games of each variant")
	flag.Uint64Var(&b.nodes, "nodes", 60_000_000, "the most nodes of the cube's search in each variant")
	seed := flag.Uint64("seed", 1, "the seed of the dice")
	only := flag.String("variant", "", "the one game to play (default all)")
	flag.Parse()
	variants := movegen.Variants()
	if *only != "" {
		v, err := movegen.ParseVariant(*only)
		if err != nil {
			log.Fatal(err)
		}
		variants = []movegen.Variant{v}
	}
	switch {
	case flag.Arg(0) == "fit" && flag.NArg() == 2:
		if err := fitAll(flag.Arg(1), variants, *seed, b); err != nil {
			log.Fatal(err)
		}
	case flag.Arg(0) == "match" && flag.NArg() == 1:
		matchAll(variants, *seed, b)
	default:
		log.Fatal("usage: cube [flags] fit FILE | cube [flags] match")
	}
}

// fitAll replaces the variants' models in a file.
func fitAll(path string, variants []movegen.Variant, seed uint64, b budget) error {
	var models map[string]cubeful.Model
	text, err := os.ReadFile(path)
	if err == nil {
		err = json.Unmarshal(text, &models)
	}
	if err != nil {
		return err
	}
	fittings, err := sideBySide(variants, func(v movegen.Variant) (fitting, error) { return fit(v, seed, b) })
	if err != nil {
		return err
	}
	fmt.Println("| game | games | efficiency | tilt | stretch |\n|---|---|---|---|---|")
	for i, f := range fittings {
		fmt.Printf("| `%v` | %d |", variants[i], f.games)
		for _, e := range f.estimates {
			fmt.Printf(" %.2f ±%.2f |", e.mean, e.margin)
		}
		fmt.Println()
		models[variants[i].String()] = f.model()
	}
	text, err = json.MarshalIndent(models, "", "\t")
	if err != nil {
		return err
	}
	return atomicwriter.WriteFile(path, append(text, '\n'), 0o644)
}

func matchAll(variants []movegen.Variant, seed uint64, b budget) {
	results, _ := sideBySide(variants, func(v movegen.Variant) (matchResult, error) {
		return playMatch(playGames(v, cubeful.Fitted(v), dice{seed, matchStream}, b)), nil
	})
	fmt.Println("| game | pairs | best thresholds | with hindsight | held out |\n|---|---|---|---|---|")
	var hindsight, heldOut estimate
	for i, r := range results {
		fmt.Printf("| `%v` | %d | %d%%, %d%%, %d%% | %v | %v |\n", variants[i], r.pairs, r.best.double, r.best.redouble, r.best.take, r.hindsight, r.heldOut)
		hindsight.addShare(r.hindsight, len(results))
		heldOut.addShare(r.heldOut, len(results))
	}
	fmt.Printf("| mean | | | %v | %v |\n", hindsight, heldOut)
}

func sideBySide[T any](variants []movegen.Variant, work func(movegen.Variant) (T, error)) ([]T, error) {
	results := make([]T, len(variants))
	var working errgroup.Group
	for i, v := range variants {
		working.Go(func() (err error) {
			results[i], err = work(v)
			log.Println(v, "is done")
			return err
		})
	}
	return results, working.Wait()
}
