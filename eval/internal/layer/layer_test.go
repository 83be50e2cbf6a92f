package layer

import (
	"math/rand/v2"
	"testing"
)

const rowCount = 300

func randomRows(rng *rand.Rand, n, limit int) []Row {
	rows := make([]Row, n)
	for i := range n * Width {
		rows[i/Width][i%Width] = int16(rng.IntN(2*limit+1) - limit)
	}
	return rows
}

func randomIndexes(rng *rand.Rand, n int) []uint16 {
	indexes := make([]uint16, n)
	for i := range indexes {
		indexes[i] = uint16(rng.IntN(rowCount))
	}
	return indexes
}

func TestAssemblyEqualsItsTwin(t *testing.T) {
	if !accelerated {
		t.Skip("this processor runs the twin alone")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, limit := range []int{20, 300, 32767} { // the last wraps around
		rows := randomRows(rng, rowCount, limit)
		for range 500 {
			fast, output := randomRows(rng, 1, limit)[0], &randomRows(rng, 1, MaxOutput)[0]
			slow := fast
			added, removed, passing := randomIndexes(rng, rng.IntN(5)), randomIndexes(rng, rng.IntN(5)), randomIndexes(rng, rng.IntN(9))
			if a, b := Forward(&fast, rows, added, removed, passing, output), portable(&slow, rows, added, removed, passing, output); a != b || fast != slow {
				t.Fatalf("%d in assembly, %d in Go; sums equal: %t", a, b, fast == slow)
			}
		}
	}
}

// BenchmarkForward does the work of one side in a typical evaluation.
func BenchmarkForward(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	rows, output := randomRows(rng, rowCount, 60), &randomRows(rng, 1, MaxOutput)[0]
	moved, passing := randomIndexes(rng, 2), randomIndexes(rng, 7)
	for name, forward := range map[string]func(*Row, []Row, []uint16, []uint16, []uint16, *Row) int32{"best": Forward, "portable": portable} {
		b.Run(name, func(b *testing.B) {
			var sum Row
			for b.Loop() {
				forward(&sum, rows, moved, moved, passing, output)
			}
		})
	}
}
