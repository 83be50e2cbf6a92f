package api

import (
	"slices"
	"strings"
	"testing"
)

func TestLoadTellsWhichGamesNameTheirRules(t *testing.T) {
	for _, c := range []struct {
		variant, file string
		want          []bool
	}{
		{"bad3", "1. e4 e5 *\n\n[Variant \"bad3\"]\n1. e4 *\n\n[Variant \"Standard\"]\n1. e4 *\n\n[Variant \"dice\"]\n1. e4 *", []bool{true, false, true, false}},
		{"bad3", "1. e5 *\n\n[Variant \"bad3\"]\n1. e4 *\n\n[White \"Ann\"]\n*", []bool{false, false, true}},
		{"paranormal", "[White \"Ann\"]\n*\n\n[Variant \"paranormal\"]\n*", []bool{true, false}},
		{"dice", "[Variant \"Dice Chess\"]\n1. e4 *\n\n[Variant \"Dice Chess\"]\n1. [1] e4 *", []bool{true, false}},
		{"dice", "4k3/8/8/8/8/8/8/4K2R w\ndice; 4k3/8/8/8/8/8/8/4K2R w", []bool{true, false}},
	} {
		var assumed []bool
		for _, game := range ask[loadAnswer](t, "load", loadRequest{Variant: c.variant, File: []byte(c.file)}).Games {
			assumed = append(assumed, game.VariantAssumed)
		}
		if !slices.Equal(assumed, c.want) {
			t.Errorf("%s as %s: the variant is assumed in %v, want %v", c.file, c.variant, assumed, c.want)
		}
	}
}

func TestADigestIsOfTheGameAndNotOfItsSpelling(t *testing.T) {
	games := ask[loadAnswer](t, "load", loadRequest{Variant: "dice", File: []byte("1. e4 *\n\n1.e2e4 *\n\n[White \"Ann\"]\n1. e4 *")}).Games
	if games[0].Digest != games[1].Digest || games[0].Digest == games[2].Digest {
		t.Errorf("%+v", games)
	}
}

func TestViewShowsNoRollThatIsNotRecorded(t *testing.T) {
	for file, want := range map[string]string{
		"1. e4 [125] e5":                                     "? e4 [125] e5",
		"startpos moves e4 e5":                               "? e4 ? e5",
		"startpos moves e4 [125] e5; 256":                    "? e4 [125] e5 [256]",
		"bad3; 4k3/8/8/8/8/8/4P3/4K3 w - - PPN moves e4 Kd7": "[112] e4 ? Kd7",
	} {
		loaded := ask[loadAnswer](t, "load", loadRequest{Variant: "bad3", File: []byte(file)}).Games[0]
		var notations []string
		for _, f := range ask[view](t, "view", gameRequest{*loaded.Game}).Frames[1:] {
			notations = append(notations, f.Notation)
		}
		if got := strings.Join(notations, " "); got != want {
			t.Errorf("%s is shown as %s, want %s", file, got, want)
		}
	}
}

func TestAPositionInAnotherEncodingIsLoadedWithAWarning(t *testing.T) {
	file := "a = { base = \"dice\", name = \"Zo\xeb\" }; 4k3/8/8/8/8/8/8/4K2R w"
	game := ask[loadAnswer](t, "load", loadRequest{Variant: "dice", File: []byte(file)}).Games[0]
	if game.Name != "Zoë" || len(game.Warnings) != 1 || !strings.Contains(game.Warnings[0], "Windows-1252") {
		t.Errorf("%+v", game)
	}
}
