package main

import (
	"strings"
	"testing"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
)

func TestTheBasesWeightsAreBorrowedHoweverTheyAreGiven(t *testing.T) {
	t.Parallel()
	f := withWeights(&farm{t: t, folder: t.TempDir()})
	f.write("nets/base", eval.Builtin(movegen.Classic, eval.Classical).Bytes())
	f.write("base.toml", []byte(strings.ReplaceAll(namedWeights, "nets/own", "nets/base")))
	const play = "setoption name UCI_Variant value studied\ngo depth 1\ngo depth 1"
	for args, input := range map[string]string{
		"--rules base.toml":                      play,
		"--rules plain.toml --weights classical": play,
		"":                                       "setoption name VariantPath value base.toml\n" + play,
		"analyse --rules base.toml --variant studied --depth 1": "",
	} {
		if stdout, stderr := f.results(input, strings.Fields(args)...); strings.Count(stdout+stderr, borrowedNote) != 1 {
			t.Errorf("%q does not say once that it borrows:\n%.300s%s", args, stdout, stderr)
		}
	}
}
