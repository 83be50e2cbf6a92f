package pgn_test

import (
	"fmt"
	"log"
	"strings"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

// A game that is wrong gets an error, and the next is still read.
func ExampleReader() {
	file := strings.NewReader("1. e4 e5 2. Ke3 *\n\n1. Nf3 d5 0-1")
	for game, err := range pgn.NewReader(file, movegen.Dice).All() {
		if pgn.IsFatal(err) {
			log.Fatal(err)
		} else if err != nil {
			fmt.Println("left out")
			continue
		}
		fmt.Println(game.Steps(), game.Result)
	}
	// Output:
	// left out
	// [roll:2 g1f3 roll:1 d7d5] 0-1
}

func ExampleNewGame() {
	position, err := pgn.ParsePosition(movegen.Triple, "startpos moves [PNB] e4 Bc4 Nf3")
	if err != nil {
		log.Fatal(err)
	}
	_, moves, _ := strings.Cut(pgn.NewGame(position).String(), "\n\n")
	fmt.Print(moves)
	// Output: 1. {[%roll 123]} e4 Bc4 Nf3 *
}
