package client_test

import (
	"context"
	"fmt"
	"log"
	"os"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/client"
)

func Example() {
	ctx := context.Background()
	// The test's own program stands in for an engine such as client.Command{Path: "python3", Args: []string{"bot.py"}}.
	engine, err := client.Start(ctx, client.Command{Path: os.Args[0], Args: []string{"alea"}})
	if err != nil {
		log.Fatal(err)
	}
	defer engine.Close()
	if err := engine.NewGame(ctx, movegen.Dice); err != nil {
		log.Fatal(err)
	}
	position, err := pgn.ParsePosition(movegen.Dice, "e4 f6 Qh5 a6 roll Q")
	if err != nil {
		log.Fatal(err)
	}
	answer, err := engine.Choose(ctx, position, client.Limits{Depth: 2})
	if err != nil {
		log.Fatal(err)
	}
	fmt.Println(answer.Turn, answer.Score)
	// Output: h5e8 1
}
