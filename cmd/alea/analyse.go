package main

import (
	"bufio"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"regexp"
	"time"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/report"
	"github.com/alea-chess/alea/search"
	"github.com/alea-chess/alea/search/analysis"
)

type analyser struct {
	searchFlags
	subject
	svg     string
	choices int
	rollout analysis.Rollout
	cube    cubeFlag

	cmd    *cobra.Command
	search analysis.Engine
	screen *screen
}

const textChoices = 12

func newAnalyseCommand() *cobra.Command {
	a := new(analyser)
	cmd := &cobra.Command{
		Use:     "analyse [FILE] [flags]",
		Aliases: []string{"analyze"},
		Short:   "Rank the choices for a roll, or value every roll",
		Long: `Rank the choices for a roll or, without one, value every roll.

The position is the start, a FEN, or a turn of a game in FILE. A FILE may also hold
a position on each line, and - is standard input. Without a limit a search takes
one second, but an ending of three men is solved exactly, which the first time can
take a minute. Ctrl-C prints what has been found.`,
		Example: `  alea analyse --variant bad3 --roll 256
  alea analyse --moves '1. e4 e5' --roll N --play Nf3 --rollout 360
  alea analyse game.pgn --turn 6b --roll played --svg board.svg
  alea analyse positions.txt --depth 3 --json`,
		RunE: func(cmd *cobra.Command, args []string) (err error) {
			ctx, stop := guardOutputs(cmd, a.svg)
			defer stop()
			a.cmd, a.screen = cmd, newScreen(cmd.OutOrStdout())
			if !hasLimit(cmd) {
				a.solver = newSolver(cmd.ErrOrStderr())
			}
			a.search, err = a.engine(cmd, search.Limits{MoveTime: time.Second})
			if err != nil {
				return err
			}
			if err := a.check(args); err != nil {
				return err
			}
			return explainInterrupt(a.run(ctx), false)
		},
	}
	flags := cmd.Flags()
	flags.SortFlags = false
	a.subject.add(cmd)
	flags.IntVar(&a.choices, "choices", 0, fmt.Sprintf("the `number` of choices to rank (default %d, and with --json %d)", textChoices, search.MaxMultiPV))
	flags.IntVar(&a.rollout.Games, "rollout", 0, "play this `number` of games from each of the best choices, or before the roll from the position")
	flags.IntVar(&a.rollout.Choices, "rollout-choices", 3, "the `number` of choices to roll out, beside that of --play")
	flags.IntVar(&a.rollout.Depth, "rollout-depth", 0, "`turns` that the players of a rollout look ahead (default 1 or 2, by variant; in paranormal at the likeliest moves only)")
	flags.Uint64Var(&a.rollout.Seed, "seed", 1, "the `seed` of a rollout's dice")
	a.cube.add(cmd)
	flags.StringVar(&a.svg, "svg", "", "draw the board, the dice and the best choices into this `file`")
	a.addExplain(cmd)
	a.searchFlags.add(cmd)
	return cmd
}

var looseFace = regexp.MustCompile(`^[1-8PNBRQK],?$`)

func (a *analyser) check(args []string) error {
	for _, arg := range args {
		switch {
		case a.roll != "" && looseFace.MatchString(arg): // --roll 2 5 6, without quotes
			a.roll += " " + arg
		case a.path != "":
			return fmt.Errorf("there is more than one file, %q and %q: put a FEN or moves in quotes", a.path, arg)
		default:
			a.path = arg
		}
	}
	if !a.cmd.Flags().Changed("choices") {
		a.choices = map[bool]int{false: textChoices, true: search.MaxMultiPV}[a.json]
	}
	a.limits.MultiPV, a.rollout.Threads = a.choices, a.threads
	r := &a.rollout
	switch {
	case a.choices < 1 || a.choices > search.MaxMultiPV:
		return fmt.Errorf("--choices must be from 1 to %d, not %d", search.MaxMultiPV, a.choices)
	case a.cmd.Flags().Changed("rollout") && (r.Games < 2 || r.Games > analysis.MaxRolloutGames):
		return fmt.Errorf("--rollout must be from 2 to %d, not %d", analysis.MaxRolloutGames, r.Games)
	case r.Choices < 1 || r.Depth < 0 || r.Depth > search.MaxDepth:
		return fmt.Errorf("--rollout-choices must be at least 1, and --rollout-depth from 1 to %d", search.MaxDepth)
	case a.path != "" && a.fen != "":
		return fmt.Errorf("give either --fen or the file %q; a FEN needs quotes", a.path)
	case a.path == "" && (a.turn != "" || a.cmd.Flags().Changed("game")):
		return errors.New("--turn and --game need a file of games")
	case a.json && a.svg == standardStream:
		return errors.New("--json and --svg cannot both go to standard output")
	}
	return errors.Join(refuseSameFile(a.path, a.svg), a.weights.protect(a.svg))
}

// sniffBytes is how much of a file tells whether it holds games or positions.
const sniffBytes = 16 << 10

func (a *analyser) run(ctx context.Context) (err error) {
	position := movegen.Position{Start: movegen.Start(a.variant)}
	switch {
	case a.fen != "":
		position, err = pgn.ParseSetup(a.variant, a.fen)
		if err != nil {
			return err
		}
	case a.path != "":
		file, err := openInput(ctx, a.cmd, a.path)
		if err != nil {
			return err
		}
		defer func() { _ = file.Close() }()
		in := bufio.NewReaderSize(a.encoding.decode(file), sniffBytes)
		head, _ := in.Peek(sniffBytes) // an error comes again with the next read
		if a.turn == "" && pgn.HoldsPositions(head) {
			return a.runLines(ctx, in)
		}
		position, err = a.readGame(a.cmd, a.gameReader(a.cmd, in))
		if err != nil {
			return fmt.Errorf("%s: %w", a.path, err)
		}
	}
	var picture *outputFile
	if a.svg != "" {
		picture, err = createOutput(a.cmd, a.svg, a.overwrite)
		if err != nil {
			return err
		}
		defer func() { _ = picture.close() }()
	}
	result, err := a.analyse(ctx, position)
	if err != nil {
		return err
	}
	if picture != nil {
		picture.WriteString(report.SVG(result))
		err = errors.Join(picture.keep(), picture.close())
	}
	return errors.Join(a.print(result, result), err)
}

// runLines analyses a file of positions. A bad line does not stop the rest.
func (a *analyser) runLines(ctx context.Context, in io.Reader) error {
	if a.svg != "" {
		return errors.New("--svg draws one position, not a file of them")
	}
	type entry struct {
		Line  int    `json:"line"`
		Error string `json:"error,omitempty"`
		*analysis.Analysis
	}
	faults := faultCount{cmd: a.cmd, path: a.path, unit: "positions"}
	for line, err := range pgn.PositionLines(in) {
		if err != nil {
			return fmt.Errorf("%s: %w", a.path, err)
		}
		if line.Warning != nil {
			a.cmd.PrintErrf("alea: %s: warning: line %d: %v\n", a.path, line.Number, line.Warning)
		}
		e := entry{Line: line.Number}
		position, err := line.Position(a.variant)
		if err == nil {
			e.Analysis, err = a.analyse(ctx, position)
		}
		if err != nil {
			e.Error, err = err.Error(), fmt.Errorf("line %d: %w", line.Number, err)
		}
		faults.count(err)
		if err := errors.Join(a.print(e.Analysis, e), ctx.Err()); err != nil {
			return err
		}
		if !a.json && e.Analysis != nil {
			_ = a.screen.print("\n")
		}
	}
	return faults.summary()
}

func (a *analyser) showsText() bool { return !a.json && a.svg != standardStream }

func (a *analyser) analyse(ctx context.Context, position movegen.Position) (*analysis.Analysis, error) {
	position, played, err := a.complete(position)
	if err != nil {
		return nil, err
	}
	state := position.State()
	if err := a.cube.check(&state); err != nil {
		return nil, err
	}
	if a.rollout.Games > 0 && state.Phase() == movegen.Over {
		return nil, errors.New("the game is over, so there is nothing to roll out")
	}
	request, rollout := analysis.Request{Limits: a.limits, Play: played, RollUnknown: a.playsUnknownRoll(), Explain: !a.noExplain}, a.rollout
	if rollout.Weights, err = a.weights.of(state.Variant()); err != nil {
		return nil, err
	}
	request.Book = a.bookFrom(state, rollout.Weights)
	if a.solver != nil && search.HasTablebase(&state) {
		request.Limits.MoveTime = 0 // a search against time never waits for the solver
	}
	if a.showsText() {
		board := a.screen.Board
		if request.RollUnknown {
			board = a.screen.BoardWithoutDice
		}
		if err := a.screen.print(board(&state)); err != nil {
			return nil, err
		}
		request.Progress = func(so *analysis.Analysis) { a.screen.preview(a.screen.Analysis(so)) }
		rollout.Progress = request.Progress
	}
	result, err := analysis.Analyse(ctx, a.search, position, request)
	if err == nil && rollout.Games > 0 {
		err = rollout.Run(ctx, result)
	}
	if err == nil {
		err = a.cube.decide(ctx, rollout.Weights, result, a.limits)
	}
	return result, err
}

func (a *analyser) print(result *analysis.Analysis, asJSON any) error {
	switch {
	case a.json:
		return json.NewEncoder(a.cmd.OutOrStdout()).Encode(asJSON)
	case a.showsText() && result != nil:
		return a.screen.print(a.screen.Analysis(result) + cubeText(result.Cube))
	default:
		return nil
	}
}
