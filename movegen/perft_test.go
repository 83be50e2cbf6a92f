package movegen

import "testing"

func BenchmarkPerft(b *testing.B) {
	for v, depth := range map[Variant]int{Dice: 10, Bad3: 4, Bad2: 6, Bad2Retract: 6, Paranormal: 6, Superperm: 8, Triple: 7} {
		b.Run(v.String(), func(b *testing.B) {
			var leaves uint64
			for b.Loop() {
				n, _ := Perft(b.Context(), Start(v), depth)
				leaves += n
			}
			b.ReportMetric(float64(leaves)/b.Elapsed().Seconds(), "leaves/s")
		})
	}
}
