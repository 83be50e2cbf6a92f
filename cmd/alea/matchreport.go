package main

import (
	"cmp"
	"fmt"
	"io"
	"slices"
	"strconv"
	"strings"
	"text/tabwriter"

	"github.com/alea-chess/alea/tuning/match"
)

func standingLine(r *match.Result) string {
	line := fmt.Sprintf("+%d =%d -%d, Elo %+.0f ±%.0f", r.Wins, r.Draws, r.Losses, r.Elo, r.EloError)
	if r.Adjusted != nil {
		line += fmt.Sprintf(", without luck %+.0f ±%.0f", r.AdjustedElo, r.AdjustedEloError)
	}
	if r.SPRT != nil {
		line += fmt.Sprintf(", LLR %.2f", r.SPRT.LLR)
	}
	if r.AllIdentical() {
		line += ", every pair the same game twice"
	}
	return line
}

func printResult(out io.Writer, r *match.Result) error {
	var text strings.Builder
	if len(r.Engines) == 2 {
		writeDuel(&text, r)
	} else {
		ranked := slices.Clone(r.Engines)
		slices.SortStableFunc(ranked, func(a, b match.NamedStanding) int { return cmp.Compare(b.Score, a.Score) })
		writeTable(&text, "Engine", ranked)
	}
	if len(r.Variants) > 1 {
		text.WriteByte('\n')
		writeTable(&text, printable(r.Engines[0].Name)+" in", r.Variants)
	}
	writeIdenticalPairs(&text, r)
	for _, e := range r.Engines {
		if e.Forfeits > 0 {
			fmt.Fprintf(&text, "%s forfeited %d games, %d of them on time\n", printable(e.Name), e.Forfeits, e.TimeLosses)
		}
	}
	_, err := fmt.Fprintf(out, "%sSeed %d\n", text.String(), r.Seed)
	return err
}

// writeIdenticalPairs warns of engines that played alike, as when an option has no effect.
func writeIdenticalPairs(text *strings.Builder, r *match.Result) {
	engines := r.Engines
	if len(engines) == 2 {
		engines = engines[:1]
	}
	for _, e := range engines {
		switch {
		case e.AllIdentical():
			fmt.Fprintf(text, "The two games of every pair of %s were the same game: the engines played alike, and these statistics mean nothing.\n", printable(e.Name))
		case e.IdenticalPairs > 0:
			fmt.Fprintf(text, "In %d of %d pairs of %s, the two games were the same game.\n", e.IdenticalPairs, e.Games/2, printable(e.Name))
		}
	}
	for _, v := range r.Variants {
		if v.AllIdentical() && !r.AllIdentical() {
			fmt.Fprintf(text, "In %s that was so in every pair, and its interval means nothing.\n", v.Name)
		}
	}
}

// printable keeps an engine's name from steering the terminal.
func printable(name string) string {
	if strings.ContainsFunc(name, func(r rune) bool { return !strconv.IsPrint(r) }) {
		return strconv.Quote(name)
	}
	return name
}

func writeDuel(text *strings.Builder, r *match.Result) {
	fmt.Fprintf(text, "%s against %s: %d games, +%d =%d -%d, pairs %v\n",
		printable(r.Engines[0].Name), printable(r.Engines[1].Name), r.Games, r.Wins, r.Draws, r.Losses, r.Pentanomial)
	const estimate = "%-14s score %5.1f%% (%.1f%% to %.1f%%), Elo %+.1f ±%.1f, LOS %.1f%%"
	fmt.Fprintf(text, estimate+"\n", "As played:", 100*r.Score, 100*r.ScoreInterval[0], 100*r.ScoreInterval[1], r.Elo, r.EloError, 100*r.LOS)
	if r.Adjusted != nil {
		fmt.Fprintf(text, estimate+", variance divided by %.1f\n", "Without luck:",
			100*r.AdjustedScore, 100*r.AdjustedScoreInterval[0], 100*r.AdjustedScoreInterval[1],
			r.AdjustedElo, r.AdjustedEloError, 100*r.AdjustedLOS, r.VarianceFactor)
	}
	byColor := func(c match.ColorStanding) string {
		return fmt.Sprintf("%.1f%% (+%d =%d -%d)", 100*c.Score, c.Wins, c.Draws, c.Losses)
	}
	fmt.Fprintf(text, "%-14s %s as White, %s as Black; White scored %.1f%%\n", "By colour:", byColor(r.AsWhite), byColor(r.AsBlack), 100*r.WhiteScore)
	fmt.Fprintf(text, "%-14s median %g turns, mean %.1f, from %d to %d\n", "Length:", r.Turns.Median, r.Turns.Mean, r.Turns.Shortest, r.Turns.Longest)
	if t := r.SPRT; t != nil {
		verdict := map[string]string{"": "undecided", "H0": "H0 accepted", "H1": "H1 accepted"}[t.Decision]
		fmt.Fprintf(text, "SPRT [%g, %g]: LLR %.2f (%.2f, %.2f), %s\n", t.Elo0, t.Elo1, t.LLR, t.Lower, t.Upper, verdict)
	}
}

func writeTable(text *strings.Builder, heading string, rows []match.NamedStanding) {
	lines := heading + "\tGames\tWins\tDraws\tLosses\tScore\tElo"
	if rows[0].Adjusted != nil {
		lines += "\tWithout luck\tVariance ÷"
	}
	lines += "\tAs White\tAs Black\tMedian turns"
	for _, row := range rows {
		lines += fmt.Sprintf("\n%s\t%d\t%d\t%d\t%d\t%.1f%%\t%+.0f ±%.0f",
			printable(row.Name), row.Games, row.Wins, row.Draws, row.Losses, 100*row.Score, row.Elo, row.EloError)
		if row.Adjusted != nil {
			lines += fmt.Sprintf("\t%+.0f ±%.0f\t%.1f", row.AdjustedElo, row.AdjustedEloError, row.VarianceFactor)
		}
		lines += fmt.Sprintf("\t%.1f%%\t%.1f%%\t%g", 100*row.AsWhite.Score, 100*row.AsBlack.Score, row.Turns.Median)
	}
	table := tabwriter.NewWriter(text, 0, 0, 2, ' ', 0)
	_, _ = io.WriteString(table, lines+"\n") // a Builder does not fail
	_ = table.Flush()
}
