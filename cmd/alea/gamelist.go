package main

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"maps"
	"os"
	"slices"
	"strings"
	"unicode"

	"github.com/spf13/cobra"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
	"github.com/alea-chess/alea/protocol/report"
)

// gameList goes through the games of some files, or those of one player.
type gameList struct {
	player    string
	foundName string         // as the first of the player's games spells it
	others    map[string]int // how many games each other name has
}

// listedGame is a game, or the fault that keeps it from being read.
type listedGame struct {
	*pgn.Game
	path     string
	number   int
	sides    []movegen.Color // the player's
	warnings []string
	fault    error
}

func (l *gameList) add(cmd *cobra.Command) {
	cmd.Flags().StringVar(&l.player, "player", "", "take only the games in which this `name` is White or Black")
}

// checkInputs finds a slip in the names before any work is done.
func checkInputs(paths []string, outputs ...string) error {
	for i, path := range paths {
		if slices.ContainsFunc(paths[:i], func(earlier string) bool { return earlier == path || isSameFile(earlier, path) }) {
			return fmt.Errorf("%s is named twice", path)
		}
		if path == standardStream {
			continue
		}
		_, err := os.Stat(path)
		for _, output := range outputs {
			err = cmp.Or(err, refuseSameFile(path, output))
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// errEnough is how a visit says that it needs no more games.
var errEnough = errors.New("no more games are needed")

// each visits the games until that fails. A game or a file that is wrong does not stop the rest.
func (l *gameList) each(ctx context.Context, cmd *cobra.Command, flags *searchFlags, paths []string, visit func(*listedGame) error) error {
	var leftOut error
	for _, path := range paths {
		in, err := openInput(ctx, cmd, path)
		if err != nil {
			leftOut = errors.Join(leftOut, err)
			continue
		}
		faults := &faultCount{cmd: cmd, path: path, unit: "games"}
		unread, err := l.visitFile(ctx, flags.gameReader(cmd, flags.encoding.decode(in)), faults, visit)
		_ = in.Close()
		switch {
		case errors.Is(err, errEnough):
			return errors.Join(leftOut, faults.summary())
		case err != nil:
			return errors.Join(leftOut, err)
		}
		leftOut = errors.Join(leftOut, cmp.Or(unread, faults.summary()))
	}
	if l.player != "" && l.foundName == "" && len(l.others) > 0 {
		leftOut = errors.Join(leftOut, l.unknownPlayer())
	}
	return leftOut
}

func (l *gameList) visitFile(ctx context.Context, reader *pgn.Reader, faults *faultCount, visit func(*listedGame) error) (unread, err error) {
	// A name beyond ASCII may be missed for being read wrongly, so games that are passed over get that warning too, once.
	mayBeMissed := strings.ContainsFunc(l.player, func(r rune) bool { return r > unicode.MaxASCII })
	for game, fault := range reader.All() {
		if ctx.Err() != nil {
			return nil, ctx.Err()
		}
		if pgn.IsFatal(fault) {
			return fmt.Errorf("%s: %w", faults.path, fault), nil
		}
		faults.count(fault)
		g := &listedGame{Game: game, path: faults.path, number: faults.all, fault: fault}
		if fault != nil {
			err = visit(g)
		} else {
			g.sides = l.sidesIn(game)
			if len(g.sides) > 0 {
				g.warnings = warn(faults.cmd, g.path, game)
				err = visit(g)
			} else if mayBeMissed && len(game.Warnings) > 0 && errors.Is(game.Warnings[0], pgn.ErrEncoding) {
				game.Warnings, mayBeMissed = game.Warnings[:1], false
				warn(faults.cmd, g.path, game)
			}
		}
		if err != nil {
			return nil, err
		}
	}
	return nil, nil
}

// sidesIn returns the sides that the player has. One without a name goes by its colour.
func (l *gameList) sidesIn(g *pgn.Game) (sides []movegen.Color) {
	tidy := func(name string) string { return strings.Join(strings.Fields(name), " ") }
	for side, tag := range []string{movegen.White: "White", movegen.Black: "Black"} {
		name := tidy(g.Tag(tag))
		if name == "" || name == "?" {
			name = tag
		}
		switch {
		case l.player == "":
			sides = append(sides, movegen.Color(side))
		case isSameName(name, l.player):
			sides, l.foundName = append(sides, movegen.Color(side)), cmp.Or(l.foundName, name)
		case l.others == nil:
			l.others = map[string]int{name: 1}
		case l.foundName == "":
			l.others[name]++
		}
	}
	return sides
}

func (l *gameList) unknownPlayer() error {
	const shown = 8
	names := slices.Sorted(maps.Keys(l.others))
	slices.SortStableFunc(names, func(a, b string) int { return l.others[b] - l.others[a] })
	if len(names) > shown {
		names = append(names[:shown], "and others")
	}
	return fmt.Errorf("no game has the player %q; they have %s", l.player, report.Inert(strings.Join(names, "; ")))
}
