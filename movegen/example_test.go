package movegen_test

import (
	"fmt"
	"log"
	"math/rand/v2"

	"github.com/alea-chess/alea/movegen"
)

// A game is steps, each a roll or an action. The state says which is due.
func Example() {
	state := movegen.Start(movegen.Dice)
	fmt.Println(state.AppendSteps(nil))

	if _, err := state.PlayToken("roll:2"); err != nil {
		log.Fatal(err)
	}
	fmt.Println(len(state.AppendSteps(nil)), "moves")

	_, err := state.PlayToken("e2e4")
	fmt.Println(err != nil)
	// Output:
	// [roll:1 roll:2]
	// 4 moves
	// true
}

// The same loop plays every game, whatever its dice and however many moves a turn has.
func ExampleState_RandomStep() {
	rng := rand.New(rand.NewPCG(1, 2))
	state := movegen.Start(movegen.Triple)
	for state.Phase() != movegen.Over {
		state.Play(state.RandomStep(rng))
	}
	fmt.Println(state.Ending())
	// Output: king-capture
}

// House rules are a line of TOML, or a file for ReadRules.
func ExampleParseVariant() {
	v, err := movegen.ParseVariant(`kitchen = { base = "classic", name = "Kitchen rules", dice = 3 }`)
	if err != nil {
		log.Fatal(err)
	}
	state := movegen.Start(v)
	fmt.Println(v.Name(), "has", len(state.AppendSteps(nil)), "rolls")
	// Output: Kitchen rules has 56 rolls
}
