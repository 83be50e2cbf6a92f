package match

// Sequence has a match's statistics for pairs of games that are played elsewhere.
// The zero value is ready.
type Sequence struct {
	sample    sample
	histogram histogram
}

// Add counts the mean score of a pair, with the luck taken off.
func (s *Sequence) Add(score float64) {
	s.histogram.adjusted = true
	s.sample.add(score)
	s.histogram.add(score)
}

// Elo returns the estimate and the longer arm of its 95% interval.
func (s *Sequence) Elo() (elo, margin float64) {
	e := s.sample.withoutLuck()
	return e.elo, e.margin
}

// Test returns where an SPRT stands.
func (s *Sequence) Test(t SPRT) Test { return t.evaluate(s.histogram) }
