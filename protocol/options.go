package protocol

import (
	"errors"
	"fmt"
	"math"
	"os"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	"github.com/alea-chess/alea/eval"
	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/search"
)

// settings are the options that shape each search.
type settings struct {
	multiPV   int
	overhead  time.Duration
	handicap  int
	shared    bool // by several threads, which help MCTS less
	seed      uint64
	dice      string
	search    string
	evaluator eval.Kind
	evalFile  *eval.Weights // nil for none
}

var defaultSettings = settings{search: "auto", multiPV: 1, overhead: 10 * time.Millisecond}

type option struct {
	name        string
	declaration string // what follows "type" in the answer to uci
	set         func(e *engine, value string) error
}

const (
	maxHash     = 1 << 25 // MiB
	emptyString = "<empty>"
)

var options = []option{
	{"UCI_Variant", "combo default dice var " + strings.Join(movegen.VariantIDs(movegen.Variants()), " var "), (*engine).setVariant},
	spin("Hash", search.DefaultHash, 1, maxHash, func(e *engine, mib int) error { return e.searcher.SetHash(mib) }),
	spin("Threads", 1, 1, search.MaxThreads, func(e *engine, threads int) error {
		e.searcher.SetThreads(threads)
		e.settings.shared = threads > 1
		return nil
	}),
	{"Clear Hash", "button", func(e *engine, _ string) error {
		e.searcher.Clear()
		return nil
	}},
	spin("MultiPV", defaultSettings.multiPV, 1, search.MaxMultiPV, func(e *engine, lines int) error {
		e.settings.multiPV = lines
		return nil
	}),
	spin("Move Overhead", int(defaultSettings.overhead.Milliseconds()), 0, 5000, func(e *engine, ms int) error {
		e.settings.overhead = time.Duration(ms) * time.Millisecond
		return nil
	}),
	// Ponder only tells a GUI that it may send "go ponder".
	{"Ponder", "check default false", func(_ *engine, value string) error {
		if !strings.EqualFold(value, "true") && !strings.EqualFold(value, "false") {
			return fmt.Errorf("%.40q is neither true nor false", value)
		}
		return nil
	}},
	{"Dice", "string default " + emptyString, (*engine).setDice},
	{"Search", "combo default auto var auto var expectimax var mcts", (*engine).setSearch},
	spin("Skill Level", search.MaxSkill, 0, search.MaxSkill, func(e *engine, level int) error {
		e.settings.handicap = search.MaxSkill - level
		return nil
	}),
	spin("Seed", 0, 0, math.MaxInt32, func(e *engine, seed int) error {
		e.settings.seed = uint64(seed)
		return nil
	}),
	{"Evaluator", "combo default auto var auto var classical var network", func(e *engine, name string) error {
		kind, err := eval.ParseKind(name)
		if err == nil {
			e.settings.evaluator = kind
		}
		return err
	}},
	{"EvalFile", "string default " + emptyString, (*engine).setEvalFile},
}

// offeredOptions adds the search's constants, if the environment asks for them.
func offeredOptions() []option {
	offered := slices.Clone(options)
	if os.Getenv(TuningVariable) != "" {
		for _, c := range search.Constants() {
			offered = append(offered, spin(c.Name, c.Default, c.Min, c.Max, func(e *engine, value int) error {
				return e.searcher.SetConstant(c.Name, value)
			}))
		}
	}
	return offered
}

// TuningVariable names the environment variable that makes options of the search's constants.
const TuningVariable = "ALEA_TUNE"

func spin(name string, initial, least, most int, set func(*engine, int) error) option {
	return option{name, fmt.Sprintf("spin default %d min %d max %d", initial, least, most), func(e *engine, value string) error {
		n, err := strconv.Atoi(value)
		if err != nil || n < least || n > most {
			return fmt.Errorf("%.40q is no whole number from %d to %d", value, least, most)
		}
		return set(e, n)
	}}
}

func (e *engine) setOption(arguments string) error {
	keyword, rest := cutWord(arguments)
	if !strings.EqualFold(keyword, "name") {
		return errors.New("setoption: expected name NAME [value VALUE]")
	}
	name, value := cutKeyword(rest, "value")
	name = strings.Join(strings.Fields(fmt.Sprintf("%.80s", name)), " ")
	for _, o := range offeredOptions() {
		if strings.EqualFold(o.name, name) {
			if err := o.set(e, value); err != nil {
				return fmt.Errorf("option %s: %w", o.name, err)
			}
			return nil
		}
	}
	return fmt.Errorf("unknown option %.40q", name)
}

func (e *engine) setVariant(id string) error {
	v, err := movegen.ParseVariant(id)
	if err != nil {
		return err
	}
	e.state, e.refused = movegen.Start(v), false
	return nil
}

func (e *engine) setSearch(name string) error {
	if !slices.Contains([]string{"auto", "expectimax", "mcts"}, strings.ToLower(name)) {
		return fmt.Errorf("unknown search %.40q: choose auto, expectimax or mcts", name)
	}
	e.settings.search = strings.ToLower(name)
	e.searcher.UseMCTS(e.settings.search == "mcts") // so that ucinewgame prepares the right memory
	return nil
}

// mctsVariants are those in which MCTS wins the matches in docs/figures.md.
var mctsVariants = []movegen.Variant{movegen.Bad3, movegen.Bad2}

// usesMCTS decides a search. Under auto, only play against time is as in those
// matches; analysis keeps the exact depths and values of expectiminimax.
func (s *settings) usesMCTS(state *movegen.State, l *search.Limits) bool {
	if s.search != "auto" {
		return s.search == "mcts"
	}
	isPlay := state.Phase() == movegen.Acting && l.MultiPV <= 1 && len(l.Only) == 0 && l.Handicap == 0
	byTime := (l.Clock != nil || l.MoveTime > 0) && l.Depth == 0 && l.Nodes == 0
	return isPlay && byTime && !s.shared && slices.Contains(mctsVariants, state.Variant())
}

// equip gives the searcher the weights and the search that the options ask for.
func (e *engine) equip(state *movegen.State, limits *search.Limits) {
	e.searcher.UseWeights(e.settings.weights(state.Variant()))
	e.searcher.UseMCTS(e.settings.usesMCTS(state, limits))
}

func (e *engine) setEvalFile(path string) error {
	var weights *eval.Weights
	if path = strings.Trim(path, `"`); path != "" && !strings.EqualFold(path, emptyString) {
		var err error
		if weights, err = eval.Load(path, e.state.Variant()); err != nil {
			return fmt.Errorf("%.400s; the weights in use stay", err.Error())
		}
	}
	e.settings.evalFile = weights
	return nil
}

// weights returns those of EvalFile, unless they are for another variant or Evaluator asks for the other kind.
func (s *settings) weights(v movegen.Variant) *eval.Weights {
	if w := s.evalFile; w != nil && w.Variant() == v && (s.evaluator == eval.Auto || s.evaluator == w.Kind()) {
		return w
	}
	return eval.Builtin(v, s.evaluator)
}

var rollPattern = regexp.MustCompile(`^roll:[1-8]{1,3}$`)

// setDice checks only the form: whether the roll is possible depends on the position of each go.
func (e *engine) setDice(faces string) error {
	if strings.EqualFold(faces, emptyString) {
		faces = ""
	}
	if faces != "" && !rollPattern.MatchString(rollToken(faces)) {
		return fmt.Errorf("%.40q is not one to three faces", faces)
	}
	e.settings.dice = faces
	return nil
}
