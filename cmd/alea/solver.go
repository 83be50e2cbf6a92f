package main

import (
	"io"

	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/cache"
)

// newSolver returns one that shows its progress, and keeps its endgames in the user's cache folder.
func newSolver(out io.Writer) *search.Solver {
	bar := newProgress(out, "parts")
	return &search.Solver{Cache: cache.Endgames(), Progress: func(share float64) {
		const parts = 100
		if share < 1 {
			bar.update(int(share*parts), parts, "solving the ending")
			return
		}
		bar.abandon()
		bar = newProgress(out, "parts")
	}}
}
