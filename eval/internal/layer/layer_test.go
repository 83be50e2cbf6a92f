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

func randomPicks(rng *rand.Rand, added, removed, passing int) *Picks {
	picks := new(Picks)
	for i, list := range []*List{&picks.Added, &picks.Removed, &picks.Passing} {
		for range []int{added, removed, passing}[i] {
			list.Add(Pair{uint16(rng.IntN(rowCount)), uint16(rng.IntN(rowCount))})
		}
	}
	return picks
}

func TestAssemblyEqualsItsTwin(t *testing.T) {
	if !accelerated {
		t.Skip("this processor runs the twin alone")
	}
	rng := rand.New(rand.NewPCG(1, 1))
	for _, limit := range []int{20, 300, 32767} { // the last wraps around
		rows := randomRows(rng, rowCount, limit)
		for range 500 {
			fast, output := [2]Row(randomRows(rng, 2, limit)), (*[2]Row)(randomRows(rng, 2, MaxOutput))
			slow, picks := fast, randomPicks(rng, rng.IntN(1<<rng.IntN(10)), rng.IntN(5), rng.IntN(1<<rng.IntN(9)))
			if a, b := Forward(&fast, rows, picks, output), portable(&slow, rows, picks, output); a != b || fast != slow {
				t.Fatalf("%d in assembly, %d in Go; sums equal: %t", a, b, fast == slow)
			}
		}
	}
}

// BenchmarkForward does the work of a typical evaluation.
func BenchmarkForward(b *testing.B) {
	rng := rand.New(rand.NewPCG(1, 1))
	rows, output, picks := randomRows(rng, rowCount, 60), (*[2]Row)(randomRows(rng, 2, MaxOutput)), randomPicks(rng, 4, 4, 20)
	for name, forward := range map[string]func(*[2]Row, []Row, *Picks, *[2]Row) int32{"best": Forward, "portable": portable} {
		b.Run(name, func(b *testing.B) {
			var sums [2]Row
			for b.Loop() {
				forward(&sums, rows, picks, output)
			}
		})
	}
}
