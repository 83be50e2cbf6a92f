package api

import "testing"

// The browser has stored these as the ids of imported games.
func TestDigestsStayAsTheyWereStored(t *testing.T) {
	for file, want := range map[string]string{
		"1. [125] e4 [123] e5":            "55826ce7050bfbb4e6d3e6f3",
		"1. e4 [125] e5":                  "0bed1d09cf05ff9712189b98",
		"1. [125] e4 (1. d4 d5) [123] e5": "6c65ee3f7ee58714961e69f6",
	} {
		if got := ask[loadAnswer](t, "load", loadRequest{Variant: "bad3", File: []byte(file)}).Games[0].Digest; got != want {
			t.Errorf("%s: %q, want %q", file, got, want)
		}
	}
}
