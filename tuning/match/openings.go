package match

import (
	"bufio"
	"bytes"
	"errors"
	"fmt"
	"io"
	"regexp"
	"slices"

	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/movegen/pgn"
)

const (
	maxOpenings     = 1_000_000
	maxOpeningBytes = 64 << 10
)

// Opening is where a pair begins.
type Opening struct {
	movegen.Position
	// standIns are the places of the rolls that the book does not give, among the steps.
	standIns []int32
}

func openingIn(g *pgn.Game) Opening {
	o := Opening{Position: g.Position(len(g.Entries))}
	for i, entry := range g.Entries {
		if entry.RollUnknown {
			o.standIns = append(o.standIns, int32(i))
		}
	}
	return o
}

// mark keeps a game's record from giving rolls that nobody threw, for which a review would count luck.
func (o Opening) mark(g *pgn.Game) {
	for _, i := range o.standIns {
		if int(i)+1 < len(o.Steps) { // or it is cut off
			g.Entries[i].RollUnknown, g.Entries[i+1].Comment = true, pgn.BookComment
		}
	}
}

// Book says how to read openings.
type Book struct {
	// Plies, unless 0, cuts each opening after that many turns of both sides together.
	Plies int
	// Note, unless nil, is told what is doubtful or left out.
	Note func(message string)
}

// Read reads a file of games, or one of positions as pgn.PositionLines takes it. An opening
// serves every variant, unless it names one. Moves without rolls are chess moves, if they can be.
func (b Book) Read(r io.Reader, variants []movegen.Variant) (map[movegen.Variant][]Opening, error) {
	chess, err := movegen.ParseVariant(chessSpec)
	if err != nil {
		return nil, err
	}
	if b.Note == nil {
		b.Note = func(string) {}
	}
	reader := bookReader{Book: b, chess: chess, variants: variants, openings: map[movegen.Variant][]Opening{}}
	buffered := bufio.NewReaderSize(r, maxOpeningBytes)
	head, err := buffered.Peek(maxOpeningBytes)
	if err != nil && !errors.Is(err, io.EOF) {
		return nil, err
	}
	read, lack := reader.readLines, "no line is an opening for %v: give a FEN or steps such as roll:1 e2e4"
	if holdsGames(head) {
		read, lack = reader.readGames, "no game is an opening for %v: give unfinished games of chess, or of that variant under its rules"
	}
	if err := read(buffered); err != nil {
		return nil, err
	}
	for _, v := range variants {
		if len(reader.openings[v]) == 0 {
			return nil, fmt.Errorf(lack, v)
		}
	}
	return reader.openings, nil
}

var (
	tagLine = regexp.MustCompile(`(?m)^\s*\[\s*\w+\s+["“]`)
	// Without tags, a game shows by running over several lines.
	firstTurnLine = regexp.MustCompile(`^1(\.\s*|\s+)[^.\s]`)
	laterTurnLine = regexp.MustCompile(`^([2-9]|\d\d+)[. ]`)
	resultEnd     = regexp.MustCompile(`(\*|1-0|0-1|1/2-1/2)$`)
	// rollMark is in any line that gives a roll.
	rollMark = regexp.MustCompile(`(?i)roll|[\[(]|[;,\t][\s\dPNBRQK,]+$`)
)

func holdsGames(head []byte) bool {
	text, _, _ := transform.Bytes(unicode.BOMOverride(unicode.UTF8.NewDecoder()), head)
	if tagLine.Match(text) {
		return true
	}
	var lines []string
	for line := range pgn.PositionLines(bytes.NewReader(head)) {
		lines = append(lines, line.Text)
	}
	if pgn.HoldsPositions(head) || len(lines) == 0 || !firstTurnLine.MatchString(lines[0]) {
		return false
	}
	runsOn := slices.ContainsFunc(lines, func(line string) bool { return !firstTurnLine.MatchString(line) })
	return runsOn && (slices.ContainsFunc(lines, laterTurnLine.MatchString) || slices.ContainsFunc(lines, resultEnd.MatchString))
}

type bookReader struct {
	Book
	chess    movegen.Variant
	variants []movegen.Variant
	openings map[movegen.Variant][]Opening
}

func (b *bookReader) readLines(r io.Reader) error {
	count := 0
	for line, err := range pgn.PositionLines(r) {
		count++
		switch {
		case err != nil:
			return err
		case count > maxOpenings:
			return fmt.Errorf("line %d: there are more than %d openings", line.Number, maxOpenings)
		case len(line.Text) > maxOpeningBytes:
			return fmt.Errorf("line %d is longer than %d KiB", line.Number, maxOpeningBytes>>10)
		}
		var chess movegen.Position
		if line.Variant == nil && !rollMark.MatchString(line.Text) {
			if p, err := pgn.ParsePosition(b.chess, line.Text); err == nil {
				chess = b.cut(p)
			}
		}
		for _, v := range b.variants {
			if line.Variant != nil && *line.Variant != v {
				continue
			}
			opening, fits := Opening{}, false
			if len(chess.Steps) > 0 {
				opening, fits = fromChess(chess, v)
			}
			if !fits {
				g, err := line.Game(v)
				if err != nil {
					return fmt.Errorf("line %d, as %v: %w", line.Number, v, err)
				}
				opening = openingIn(g)
			}
			opening.Position = b.cut(opening.Position)
			b.openings[v] = append(b.openings[v], opening)
		}
	}
	return nil
}

func (b *bookReader) cut(p movegen.Position) movegen.Position {
	s, turns := p.Start, 0
	for i := 0; i < len(p.Steps) && b.Plies > 0; i++ {
		mover := s.Side()
		s.Play(p.Steps[i])
		if s.Side() != mover {
			turns++
		}
		if turns == b.Plies {
			p.Steps = slices.Clone(p.Steps[:i+1])
			break
		}
	}
	return p
}
