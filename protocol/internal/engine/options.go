package engine

import (
	"fmt"
	"math"
	"os"
	"regexp"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

type option struct {
	name        string
	declaration string // what follows "type" in the answer to uci
	set         func(e *Engine, value string) error
}

const (
	maxHash     = 1 << 25 // MiB
	emptyString = "<empty>"
)

var options = []option{
	spin("Hash", search.DefaultHash, 1, maxHash, func(e *Engine, mib int) error { return e.Searcher.SetHash(mib) }),
	spin("Threads", 1, 1, search.MaxThreads, func(e *Engine, threads int) error {
		e.Searcher.SetThreads(threads)
		return nil
	}),
	{"Clear Hash", "button", func(e *Engine, _ string) error {
		e.Searcher.Clear()
		return nil
	}},
	spin("MultiPV", DefaultSettings.MultiPV, 1, search.MaxMultiPV, func(e *Engine, lines int) error {
		e.Settings.MultiPV = lines
		return nil
	}),
	spin("Move Overhead", int(DefaultSettings.Overhead.Milliseconds()), 0, 5000, func(e *Engine, ms int) error {
		e.Settings.Overhead = time.Duration(ms) * time.Millisecond
		return nil
	}),
	// Ponder only tells a GUI that it may send "go ponder".
	check("Ponder", false, func(*Engine, bool) {}),
	text("Dice", (*Engine).setDice),
	{"Search", "combo default auto var auto var expectimax var mcts", (*Engine).setSearch},
	spin("Skill Level", search.MaxSkill, 0, search.MaxSkill, func(e *Engine, level int) error {
		e.Settings.Handicap = search.MaxSkill - level
		return nil
	}),
	spin("Seed", 0, 0, math.MaxInt32, func(e *Engine, seed int) error {
		e.Settings.Seed = uint64(seed)
		return nil
	}),
	{"Evaluator", "combo default auto var auto var classical var network", func(e *Engine, name string) error {
		kind, err := eval.ParseKind(name)
		if err == nil {
			e.Settings.evaluator = kind
		}
		return err
	}},
	text("EvalFile", (*Engine).setEvalFile),
	text("VariantPath", (*Engine).setVariantPath),
	check("Endgames", false, func(e *Engine, solve bool) { e.Searcher.SolveEndgames(solve) }),
}

// offeredOptions adds the choice of game, and the search's constants if the environment asks for them.
func (e *Engine) offeredOptions() []option {
	ids := append(movegen.VariantIDs(e.Games()), anyVariant)
	offered := append([]option{{"UCI_Variant", "combo default dice var " + strings.Join(ids, " var "), (*Engine).setVariant}}, options...)
	if os.Getenv(TuningVariable) != "" {
		for _, c := range search.Constants() {
			offered = append(offered, spin(c.Name, c.Default, c.Min, c.Max, func(e *Engine, value int) error {
				return e.Searcher.SetConstant(c.Name, value)
			}))
		}
	}
	return offered
}

// Declarations returns each option as UCI declares it after "option name".
func (e *Engine) Declarations() (declarations []string) {
	for _, o := range e.offeredOptions() {
		declarations = append(declarations, o.name+" type "+o.declaration)
	}
	return declarations
}

// TuningVariable names the environment variable that makes options of the search's constants.
const TuningVariable = "ALEA_TUNE"

func spin(name string, initial, least, most int, set func(*Engine, int) error) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", initial, least, most), func(e *Engine, value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("%.40q is no whole number from %d to %d", value, least, most)
		}
		return set(e, n)
	}}
}

func check(name string, initial bool, set func(*Engine, bool)) option {
	return option{name, fmt.Sprint("check default ", initial), func(e *Engine, value string) error {
		on := strings.EqualFold(value, "true")
		if !on && !strings.EqualFold(value, "false") {
			return fmt.Errorf("%.40q is neither true nor false", value)
		}
		set(e, on)
		return nil
	}}
}

func text(name string, set func(*Engine, string) error) option {
	return option{name, "string default " + emptyString, func(e *Engine, value string) error {
		if strings.EqualFold(value, emptyString) {
			value = ""
		}
		return set(e, strings.Trim(value, `"`))
	}}
}

// SetOption sets an option, whose name may be in any letter case.
func (e *Engine) SetOption(name, value string) error {
	name = strings.Join(strings.Fields(fmt.Sprintf("%.80s", name)), " ")
	for _, o := range e.offeredOptions() {
		if strings.EqualFold(o.name, name) {
			if err := o.set(e, value); err != nil {
				return fmt.Errorf("option %s: %w", o.name, err)
			}
			return nil
		}
	}
	return fmt.Errorf("unknown option %.40q", name)
}

func (e *Engine) setSearch(name string) error {
	switch strings.ToLower(name) {
	case "auto":
		e.Searcher.UseAuto()
	case "expectimax":
		e.Searcher.UseMCTS(false)
	case "mcts":
		e.Searcher.UseMCTS(true)
	default:
		return fmt.Errorf("unknown search %.40q: choose auto, expectimax or mcts", name)
	}
	return nil
}

// setDice checks only that the text is a roll in some game. Whether it is possible depends on
// the position of each go, and some programs choose the game only after they have set this.
func (e *Engine) setDice(faces string) error {
	if faces != "" && !rollPattern.MatchString(faces) {
		return fmt.Errorf("%.40q is not one to three faces", faces)
	}
	e.Settings.Dice = faces
	return nil
}

var rollPattern = regexp.MustCompile(`(?i)^(roll:)?[\s,]*([1-8a-hpnrqk⚀-⚅♔-♟][\s,;+/\x{fe0e}\x{fe0f}-]*){1,3}$`)
