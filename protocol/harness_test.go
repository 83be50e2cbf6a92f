package protocol

import (
	"bufio"
	"io"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/movegen"
	"github.com/alea-chess/alea/protocol/internal/lines"
)

// script returns the lines that answer some input.
func script(t testing.TB, lines ...string) []string {
	t.Helper()
	var out strings.Builder
	if err := Serve(strings.NewReader(strings.Join(lines, "\n")), &out, "test"); err != nil {
		t.Fatal(err)
	}
	return strings.Split(strings.TrimSuffix(out.String(), "\n"), "\n")
}

func starting(prefix string, lines []string) (found []string) {
	for _, line := range lines {
		if rest, ok := strings.CutPrefix(line, prefix); ok {
			found = append(found, rest)
		}
	}
	return found
}

// field returns the word after a keyword.
func field(line, keyword string) string {
	_, rest := lines.CutKeyword(line, keyword)
	word, _ := lines.CutWord(rest)
	return word
}

func stateOf(t *testing.T, v movegen.Variant, arguments string) movegen.State {
	t.Helper()
	text, err := splitPosition(arguments)
	if err != nil {
		t.Fatal(err)
	}
	state, _, err := text.state(v)
	if err != nil {
		t.Fatal(err)
	}
	return state
}

// checkAnswer checks that the lines end with a score and a whole legal choice, and hold no other.
func checkAnswer(t *testing.T, v movegen.Variant, position string, lines []string) (end movegen.State) {
	t.Helper()
	best := starting("bestmove ", lines)
	if len(best) != 1 || len(lines) < 2 {
		t.Fatalf("want a score and one bestmove: %q", lines)
	}
	start, end := stateOf(t, v, position), stateOf(t, v, position+" "+best[0])
	if end.Phase() == movegen.Acting && end.Side() == start.Side() {
		t.Fatalf("%s is no whole choice", best[0])
	}
	info, pv := lines[len(lines)-2], " pv "+strings.NewReplacer(",", " ", "0000", "pass").Replace(best[0])
	if !strings.Contains(info, " score cp ") || !strings.Contains(info, pv) {
		t.Fatalf("%q does not lead to %s", info, best[0])
	}
	return end
}

// dialogue is an engine whose input stays open.
type dialogue struct {
	t     *testing.T
	in    *io.PipeWriter
	lines chan string
}

func converse(t *testing.T) *dialogue {
	commands, in := io.Pipe()
	answers, out := io.Pipe()
	d := &dialogue{t, in, make(chan string, 1<<16)}
	go func() { out.CloseWithError(Serve(commands, out, "test")) }()
	go func() {
		defer close(d.lines)
		for scanner := bufio.NewScanner(answers); scanner.Scan(); {
			d.lines <- scanner.Text()
		}
	}()
	t.Cleanup(func() { _ = in.Close() })
	return d
}

// ask sends commands, and returns the lines up to the first with a prefix.
func (d *dialogue) ask(until string, commands ...string) (lines []string) {
	d.t.Helper()
	if _, err := io.WriteString(d.in, strings.Join(commands, "\n")+"\n"); err != nil {
		d.t.Fatal(err)
	}
	for hang := time.After(time.Minute); len(lines) == 0 || !strings.HasPrefix(lines[len(lines)-1], until); {
		select {
		case line, open := <-d.lines:
			if !open {
				d.t.Fatalf("the engine ended before %q: %q", until, lines)
			}
			lines = append(lines, line)
		case <-hang:
			d.t.Fatalf("no %q: %q", until, lines)
		}
	}
	return lines
}

// end closes the input, and waits for the engine to finish.
func (d *dialogue) end() {
	_ = d.in.Close()
	for range d.lines {
	}
}
