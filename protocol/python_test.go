package protocol

import (
	"context"
	"os"
	"os/exec"
	"regexp"
	"strconv"
	"strings"
	"testing"
	"time"
)

// asEngine, in the environment, makes the test binary an engine.
const asEngine = "ALEA_TEST_AS_ENGINE"

func TestMain(m *testing.M) {
	if os.Getenv(asEngine) == "" {
		m.Run()
	} else if Serve(os.Stdin, os.Stdout, "test") != nil {
		os.Exit(1)
	}
}

// missing ends a test that needs a program which is not installed.
func missing(t *testing.T, program string, err error) {
	t.Helper()
	if os.Getenv("CI") != "" {
		t.Fatalf("CI must have %s: %v", program, err)
	}
	t.Skipf("%s is not installed", program)
}

// python returns what a program that uses python-chess prints.
func python(t *testing.T, arguments ...string) string {
	t.Helper()
	if err := exec.Command("python3", "-c", "import chess").Run(); err != nil {
		missing(t, "python3 with python-chess (the package chess)", err)
	}
	ctx, cancel := context.WithTimeout(t.Context(), 2*time.Minute)
	defer cancel()
	cmd := exec.CommandContext(ctx, "python3", arguments...)
	cmd.Env = append(os.Environ(), asEngine+"=1")
	out, err := cmd.CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	return string(out)
}

func TestPythonChess(t *testing.T) { python(t, "testdata/python_chess.py", os.Args[0]) }

func TestWholeGamesOnAPlainBoard(t *testing.T) { python(t, "testdata/plain_board.py", os.Args[0]) }

func TestWholeGamesThroughPolyGlot(t *testing.T) {
	polyglot, err := exec.LookPath("polyglot")
	if err != nil {
		polyglot, err = exec.LookPath("/usr/games/polyglot") // Debian's place
	}
	if err != nil {
		missing(t, "polyglot", err)
	}
	python(t, "testdata/plain_board.py", os.Args[0], polyglot, t.TempDir())
}

func TestPythonExamplesOfTheDocs(t *testing.T) {
	page, err := os.ReadFile("../docs/clients.md")
	if err != nil {
		t.Fatal(err)
	}
	var program string
	for _, block := range regexp.MustCompile("(?s)```python(.*?)```").FindAllStringSubmatch(string(page), -1) {
		program += strings.ReplaceAll(block[1], `"alea"`, strconv.Quote(os.Args[0]))
	}
	want := regexp.MustCompile(`^\w{4} Alea rolled a \w+\. You rolled a \w+\.\s+[bg]1\w3 [-+]?\d+\s+r\w+/pppppppp/\S+ b .* 2\s+\w{4},\w{4},\w{4}\s+$`)
	if out := python(t, "-c", program); !want.MatchString(out) {
		t.Errorf("the examples print:\n%s", out)
	}
}
