package match

import (
	"slices"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search/stats"
)

// Result is where a match stands. Its own Standing is the first engine's.
type Result = stats.Tournament

// These are the parts of a Result.
type (
	Standing      = stats.Standing
	NamedStanding = stats.NamedStanding
	Adjusted      = stats.Adjusted
	ColorStanding = stats.ColorStanding
	GameLength    = stats.GameLength
)

// standings count the pairs, whether they are played, resumed or reported. Their memory does not grow with the games.
type standings struct {
	names  []string
	judged bool
	sprt   *SPRT // may be nil
	anchor anchor

	pairs      int
	engines    []*tally
	crosstable [][]*tally // nil where two have not met
	variants   []movegen.Variant
	byVariant  []*tally
	faults     faultList
	history    []stats.Moment // one for every stride pairs
	stride     int
}

// mostMoments is how long the history grows before every other moment is dropped.
const mostMoments = 200

func newStandings(names []string, variants []movegen.Variant, judged bool, sprt *SPRT, anchorText string) (s *standings, err error) {
	s = &standings{names: names, variants: variants, judged: judged, sprt: sprt, stride: 1}
	for range names {
		s.engines, s.crosstable = append(s.engines, newTally()), append(s.crosstable, make([]*tally, len(names)))
	}
	for range variants {
		s.byVariant = append(s.byVariant, newTally())
	}
	s.anchor, err = parseAnchor(anchorText, names)
	return s, err
}

// add returns a message about each game that was forfeited.
func (s *standings) add(o *outcome) (forfeits []string) {
	for seat, engine := range o.engines {
		head := &s.crosstable[engine][o.engines[1-seat]]
		if *head == nil {
			*head = newTally()
		}
		(*head).add(o.results[seat], o.identical)
		s.engines[engine].add(o.results[seat], o.identical)
		if engine == 0 {
			s.byVariant[slices.Index(s.variants, o.variant)].add(o.results[seat], o.identical)
		}
	}
	for _, f := range o.forfeits {
		forfeits = append(forfeits, s.faults.add(f, s.names[o.engines[f.seat]], s.names[o.engines[1-f.seat]]))
	}
	s.pairs++
	if s.pairs%s.stride == 0 {
		s.history = append(s.history, s.moment(s.rate()))
	}
	if len(s.history) == mostMoments {
		s.stride *= 2
		s.history = slices.DeleteFunc(s.history, func(m stats.Moment) bool { return m.Games/2%s.stride != 0 })
	}
	return forfeits
}

// scores returns those on which ratings and the SPRT go: without their luck if there is a judge.
func (s *standings) scores(t *tally) *stats.Pairs {
	if s.judged {
		return &t.adjusted
	}
	return &t.raw
}

func (s *standings) test() stats.Test { return s.scores(s.engines[0]).Test(*s.sprt) }

func (s *standings) moment(list ratingList) stats.Moment {
	m := stats.Moment{Games: 2 * s.pairs, Ratings: map[int]float64{}, First: s.scores(s.engines[0]).Strength()}
	for engine, group := range list.groups {
		if group == 1 {
			m.Ratings[engine] = list.rating(engine)
		}
	}
	if s.sprt != nil {
		m.LLR = s.test().LLR
	}
	return m
}

func (s *standings) result() Result {
	r, list := Result{Played: 2 * s.pairs, AnchorRating: s.anchor.rating, Faults: s.faults.clone(), History: slices.Clone(s.history)}, s.rate()
	if s.anchor.engine != stats.Average {
		r.Anchor = s.names[s.anchor.engine]
	}
	for i, name := range s.names {
		row := make([]*Standing, len(s.names))
		for opponent, t := range s.crosstable[i] {
			if t != nil {
				row[opponent] = new(t.standing(s.judged))
			}
		}
		r.Crosstable = append(r.Crosstable, row)
		r.Engines = append(r.Engines, NamedStanding{Name: name, Standing: s.engines[i].standing(s.judged), Rated: list.entry(i)})
	}
	r.Standing = r.Engines[0].Standing
	ranking := r.Ranking()
	for place, next := range ranking[1:] {
		if engine := ranking[place]; len(s.names) > 2 && list.groups[next] > 0 && list.groups[engine] == list.groups[next] {
			_, los := list.fit.Margin(engine, next)
			r.Engines[engine].LOSNext = &los
		}
	}
	var ids []string
	for i, v := range s.variants {
		ids = append(ids, distinct(v.String(), ids)) // in stored matches, two house games may have one id
		r.Variants = append(r.Variants, NamedStanding{Name: ids[i], Standing: s.byVariant[i].standing(s.judged)})
	}
	if s.pairs%s.stride != 0 {
		r.History = append(r.History, s.moment(list))
	}
	if s.sprt != nil {
		r.SPRT = new(s.test())
	}
	return r
}
