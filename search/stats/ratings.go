package stats

import (
	"math"

	"gonum.org/v1/gonum/mat"
)

// Pairing is all that two players have played against each other, from the first one's side.
type Pairing struct {
	Players [2]int
	*Pairs
}

// link is a Pairing within a fit.
type link struct {
	Pairing
	target   float64 // the mean score, kept short of a clean sweep
	weight   float64 // of each pair
	expected float64 // the score that the ratings predict
	// scatter estimates the sum of the pairs' variances, with so many degrees of freedom.
	scatter, freedom float64
}

// slope is how fast the weighted sum of the expected scores grows with the players' difference.
func (l *link) slope() float64 { return l.weight * float64(l.count) * l.expected * (1 - l.expected) }

// Ratings is one list for many players, under which each has scored what it is expected to (Bradley and Terry).
// Where only one pairing links two players, their difference and its error are that pairing's Strength.
type Ratings struct {
	// Groups has, for each player, the first of those with whom games connect it. Ratings of different groups cannot be compared.
	Groups []int

	links   []link
	logits  *mat.VecDense // the ratings, with a mean of 0 in each group
	inverse mat.SymDense  // how a player's weighted score moves the logits
}

const eloPerLogit = 400 / math.Ln10

// Rate fits ratings to some pairings, each of which has a pair at least.
func Rate(players int, pairings []Pairing) *Ratings {
	r := &Ratings{Groups: groupsOf(players, pairings), logits: mat.NewVecDense(players, nil)}
	games := make([]int, players)
	for _, p := range pairings {
		games[p.Players[0]] += 2 * p.count
		games[p.Players[1]] += 2 * p.count
	}
	for _, p := range pairings {
		// A player who wins everything drops a quarter of a point in all, not to each opponent.
		fewer := min(games[p.Players[0]], games[p.Players[1]])
		r.links = append(r.links, link{Pairing: p, weight: 1, target: shortOfASweep(p.mean, fewer)})
	}
	r.solve()
	// Bare results vary as their expectation says, so equal weights are the best. But luck is judged as between
	// equals, so without it a lopsided pairing varies far more than a close one, and would blur it.
	for i := range r.links {
		if l := &r.links[i]; l.Adjusted {
			l.weight = l.expected * (1 - l.expected) / usualVariance(l.expected)
		}
	}
	_ = r.solve().InverseTo(&r.inverse) // its only error is a warning of lost digits
	for i := range r.links {
		l := &r.links[i]
		a, b, pairs := l.Players[0], l.Players[1], float64(l.count)
		// The fit has followed the pairs, so that they lie nearer to it than to the truth, by their leverage.
		leverage := l.slope() * (r.inverse.At(a, a) + r.inverse.At(b, b) - 2*r.inverse.At(a, b))
		l.scatter, l.freedom = extremeSquare(l.mean), 1
		if miss := l.target - l.expected; pairs-leverage > 1e-6 {
			l.scatter, l.freedom = (l.squares+pairs*miss*miss)*pairs/(pairs-leverage), pairs-leverage
		}
		// Adjusted scores have a long tail, which a few pairs often miss. A pairing that stands alone has Student's wide margin for that.
		if l.Adjusted {
			l.scatter = max(l.scatter, min((2-leverage)*extremeSquare(l.mean), pairs*usualVariance(l.expected)))
		}
	}
	return r
}

// usualVariance is about that of a pair without its luck. Where it is off, intervals widen and still hold.
// The variance that was seen would not do for the weights: it goes with the score, and so biases the fit.
func usualVariance(expected float64) float64 { return 0.01 + 0.8*(expected-0.5)*(expected-0.5) }

func groupsOf(players int, pairings []Pairing) []int {
	groups := make([]int, players)
	for i := range groups {
		groups[i] = i
	}
	for merged := true; merged; {
		merged = false
		for _, p := range pairings {
			if a, b := &groups[p.Players[0]], &groups[p.Players[1]]; *a != *b {
				*a, *b, merged = min(*a, *b), min(*a, *b), true
			}
		}
	}
	return groups
}

// solve climbs to the ratings by Newton's method, and returns the curvature there.
func (r *Ratings) solve() *mat.Cholesky {
	const mostSteps, longestStep, closeEnough = 200, 1, 1e-11
	var (
		players = len(r.Groups)
		factors mat.Cholesky
		step    mat.VecDense
	)
	for range mostSteps {
		surplus, curvature := make([]float64, players), mat.NewSymDense(players, nil)
		bend := func(a, b int, by float64) { curvature.SetSym(a, b, curvature.At(a, b)+by) }
		for a := range players {
			for b := range a + 1 {
				if r.Groups[a] == r.Groups[b] {
					bend(a, b, 1) // holds the group's mean, which no game decides
				}
			}
		}
		for i := range r.links {
			l := &r.links[i]
			a, b := l.Players[0], l.Players[1]
			l.expected = expectedScore(eloPerLogit * (r.logits.AtVec(a) - r.logits.AtVec(b)))
			ahead := l.weight * float64(l.count) * (l.target - l.expected)
			surplus[a], surplus[b] = surplus[a]+ahead, surplus[b]-ahead
			bend(a, a, l.slope())
			bend(b, b, l.slope())
			bend(a, b, -l.slope())
		}
		factors.Factorize(curvature) // which is positive definite, since links connect each group
		_ = factors.SolveVecTo(&step, mat.NewVecDense(players, surplus))
		length := step.Norm(math.Inf(1))
		if length < closeEnough {
			break
		}
		r.logits.AddScaledVec(r.logits, min(1, longestStep/length), &step)
	}
	return &factors
}

// Average stands for the mean rating of a player's group.
const Average = -1

// Elo returns by how much a player is above another of its group, or above the Average.
func (r *Ratings) Elo(player, other int) float64 {
	if other == Average {
		return eloPerLogit * r.logits.AtVec(player)
	}
	return eloPerLogit * (r.logits.AtVec(player) - r.logits.AtVec(other))
}

// Margin returns the longer side of the 95% interval of Elo(player, other), and the likelihood that it is above 0.
// The player must have played, and must not be the other.
//
// The variance is the sum of what each pairing brings, and at least what one extreme pair would. But an interval is
// even in scores and not in Elo. So it is found for the one match that is most like the pairings on which it rests.
func (r *Ratings) Margin(player, other int) (eloError, los float64) {
	pull := func(of int) float64 {
		if other == Average { // which the mean that solve holds takes off every player alike
			return r.inverse.At(player, of)
		}
		return r.inverse.At(player, of) - r.inverse.At(other, of)
	}
	var variance, total, squares, score, pairs, scale, unsureness float64
	for i := range r.links {
		l := &r.links[i]
		gap := pull(l.Players[0]) - pull(l.Players[1])
		influence := gap * gap * l.weight * l.weight // of one pair's variance
		variance += influence * l.scatter
		share := influence * float64(l.count) * l.Variance()
		total, squares, unsureness = total+share, squares+share*share, unsureness+share*share/l.freedom
		score += share * (0.5 + math.Copysign(1, l.expected-0.5)*(l.expected+max(0, min(l.mean, 1))-l.target-0.5)) // the favourite's, with a sweep whole
		pairs += share * float64(l.count)
		scale += share * math.Abs(gap) * l.slope()
	}
	links := total * total / squares // in effect
	score, pairs, scale = score/total, math.Round(links*pairs/total), links*scale/total
	freedom := max(1, int(math.Round(total*total/unsureness))) // Satterthwaite's
	kept := shortOfASweep(score, 2*int(pairs))
	perLogit := kept * (1 - kept)
	variance = max(pairs*variance*perLogit*perLogit/(scale*scale), extremeSquare(score)/pairs) // now that of one of its pairs
	lead := perLogit * math.Sinh(r.Elo(player, other)/eloPerLogit/scale)
	return scale * strengthOf(score, variance, int(pairs), freedom, r.links[0].Adjusted).EloError, student(freedom).CDF(lead / math.Sqrt(variance/pairs))
}
