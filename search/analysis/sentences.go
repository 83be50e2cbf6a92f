package analysis

import (
	"fmt"
	"slices"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

func percent(x float64) string { return fmt.Sprintf("%.1f%%", 100*x) }

var tokenWords = strings.NewReplacer("reroll:sixes", "re-rolling the sixes", "reroll:others", "re-rolling the other dice", "retract ", "retracting and ", "retract", "retracting", "--", "passing")

// called returns a choice as a sentence names it.
func called(choice *Line) string {
	return tokenWords.Replace(choice.Algebraic)
}

// paragraph gives each reason its sentence. It capitalises a first word, but not a pawn's move or a token.
func paragraph(played *Line, reasons []*reason) string {
	subject := called(played)
	if strings.HasPrefix(subject, "re") || strings.HasPrefix(subject, "pass") {
		subject = strings.ToUpper(subject[:1]) + subject[1:]
	}
	var sentences []string
	for _, r := range reasons {
		sentences = append(sentences, subject+" "+r.text+".")
	}
	return strings.Join(sentences, " ")
}

// pieces lists at most three pieces, the greatest first.
func pieces(kinds []movegen.Kind) string {
	var words []string
	for k := range movegen.King + 1 {
		count := len(slices.DeleteFunc(slices.Clone(kinds), func(other movegen.Kind) bool { return other != k }))
		if count > 0 {
			words = slices.Insert(words, 0, fmt.Sprintf([]string{1: "a %v", "two %vs", "three %vs"}[count], k))
		}
	}
	return listed(words, "and")
}

func listed(words []string, conjunction string) string {
	last := len(words) - 1
	if last == 0 {
		return words[0]
	}
	return fmt.Sprintf("%s %s %s", strings.Join(words[:last], ", "), conjunction, words[last])
}

// onRolls writes a chance that is one of a single throw.
func onRolls(o odds) string {
	switch {
	case o == never:
		return "on no roll"
	case o == always:
		return "on every roll"
	case o.ways == 1:
		return fmt.Sprintf("on 1 roll in %d", o.of)
	default:
		return fmt.Sprintf("on %d rolls in %d", o.ways, o.of)
	}
}

// often writes the chance of something in the turn that begins in a state.
func often(s *movegen.State, o odds) string {
	switch {
	case s.Phase() == movegen.Acting:
		return "at once"
	case s.Variant().Rules().Reroll && o != always: // a fraction of two throws would say little
		return percent(o.chance()) + " of the time"
	default:
		return onRolls(o)
	}
}

// faceWords names one or two rolls of a single die, and returns "" for any others.
func faceWords(s *movegen.State, rolls []movegen.Step) string {
	rules := s.Variant().Rules()
	if rules.Dice != 1 || rules.Reroll || len(rolls) == 0 || len(rolls) > 2 {
		return ""
	}
	var words []string
	for _, roll := range rolls {
		face := roll.Faces()[0]
		switch rules.Family {
		case movegen.Cascades:
			words = append(words, "the "+s.FaceName(face))
		case movegen.OneMove:
			words = append(words, "a "+s.FaceName(face))
		default:
			words = append(words, fmt.Sprint("a ", face))
		}
	}
	return listed(slices.Compact(words), "or")
}

// nameOf names a piece that the choice played leaves open, with its square unless that is plain.
func (c *comparison) nameOf(p piece) string {
	end := c.state.After(c.played.Actions...)
	if end.Pieces(p.owner, p.kind).Count() > 1 && p.square != c.played.Actions[len(c.played.Actions)-1].To() {
		return fmt.Sprintf("the %v on %v", p.kind, p.square)
	}
	return "the " + p.kind.String()
}

// example writes a capture, and says if its chance also counts others.
func (c *comparison) example(d *danger) string {
	end := c.state.After(c.played.Actions...)
	for _, roll := range c.captureOdds(end, d.target).rolls {
		rolled := end.After(roll)
		// A re-roll leads only to what a first roll could allow, but a retraction to anything.
		if !allows(rolled, d.replies[0].turn) && (!rolled.HasOffers() || rolled.Retractable() > 0) {
			return d.algebraic + " or the like"
		}
	}
	return d.algebraic
}

// scores always compares with the best choice, since that is the score shown beside the sentence.
func (c *comparison) scores() string {
	return fmt.Sprintf("scores %s against %s for %s", percent(c.played.Score), percent(c.best.Score), called(c.best))
}

// suffers names the worst reply to a choice that offers nothing, with the chance that its Threat has.
func (c *comparison) suffers(end *movegen.State, d *danger) string {
	switch {
	case end.Phase() == movegen.Acting:
		return "is best answered by " + d.algebraic
	case !d.isCapture:
		return fmt.Sprintf("suffers most from %s, the best reply %s", d.algebraic, onRolls(d.odds()))
	}
	text := fmt.Sprintf("suffers most from %s, which takes %s %s", c.example(d), c.nameOf(d.target), often(end, c.captureOdds(*end, d.target).odds))
	if slices.ContainsFunc(c.exposedPieces(c.rival), func(o exposedPiece) bool { return o.here == d.target }) {
		text += ", though " + called(c.rival) + " leaves it open too"
	}
	return text
}
