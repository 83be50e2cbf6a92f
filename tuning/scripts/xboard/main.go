// Xboard plays a game against Alea in real XBoard, by clicking at random on what is
// marked, and checks that both end with the same board. It prints their exchange, in
// the form that the tests replay. It needs XBoard, xdotool and a display:
//
//	xvfb-run go run ./tuning/scripts/xboard ALEA VARIANT SEED [XBOARD OPTION]...
//
// With -lpf FILE the game begins from the file's second position, with Black to move.
package main

import (
	"bytes"
	"errors"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"
)

const (
	squareSize = 49
	pitch      = squareSize + 1
)

type user struct {
	folder    string
	rng       *rand.Rand
	retracted bool
	answers   []string // to the engine's questions, which XBoard does not log
}

func main() {
	if len(os.Args) < 4 {
		log.Fatal("usage: xboard ALEA VARIANT SEED [XBOARD OPTION]...")
	}
	if err := run(os.Args[1], os.Args[2], os.Args[3], os.Args[4:]); err != nil {
		log.Fatal(err)
	}
}

func run(alea, variant, seed string, options []string) error {
	n, err := strconv.ParseUint(seed, 10, 32)
	if err != nil {
		return err
	}
	folder, err := os.MkdirTemp("", "xboard")
	if err != nil {
		return err
	}
	defer func() { _ = os.RemoveAll(folder) }()
	xboard := exec.Command("xboard", append([]string{"-fcp", alea, "-variant", variant, "-xlegal", "-repeatsToDraw", "0", "-ruleMoves", "0",
		"-firstOptions", "Seed=" + seed + ",Skill Level=0", "-size", strconv.Itoa(squareSize), "-overrideLineGap", "1", "-autoFlipView", "false",
		"-xanimate", "-saveSettingsOnExit", "false", "-debug", "-nameOfDebugFile", "log", "-savePositionFile", "end.fen"}, options...)...)
	xboard.Dir, xboard.Env = folder, append(os.Environ(), "HOME="+folder)
	if err := xboard.Start(); err != nil {
		return err
	}
	defer func() { _ = xboard.Process.Kill() }()
	u := user{folder: folder, rng: rand.New(rand.NewPCG(n, 0))}
	time.Sleep(4 * time.Second)
	if slices.Contains(options, "-lpf") {
		press("^Note$", "Return")
		press(boardWindow, "shift+Next", "sleep", "1", "key", "ctrl+b")
	}
	err = u.play()
	fmt.Println(strings.Join(u.exchange(), "\n"))
	return err
}

var (
	logLine    = regexp.MustCompile(`(?m)^\d+ ([<>])first : (.*)$`)
	secondPart = regexp.MustCompile(`usermove \d+ >first : `)
	thinking   = regexp.MustCompile(`^\d+ -?\d+ \d+ [1-9]`)
)

// exchange returns XBoard's lines after "> " and the engine's, but for its thinking, after "< ".
func (u *user) exchange() (lines []string) {
	text, _ := os.ReadFile(filepath.Join(u.folder, "log"))
	text = secondPart.ReplaceAll(bytes.ReplaceAll(text, []byte("\nprotover"), []byte("\n0 >first : protover")), []byte("usermove "))
	answers := u.answers
	for _, m := range logLine.FindAllStringSubmatch(string(text), -1) {
		if !thinking.MatchString(m[2]) {
			lines = append(lines, strings.TrimSpace(m[1]+" "+m[2]))
		}
		if strings.HasPrefix(m[2], "askuser") && len(answers) > 0 {
			lines, answers = append(lines, strings.TrimSpace("> reroll "+answers[0])), answers[1:]
		}
	}
	return lines
}

// settled waits until the engine has fallen silent, and returns the latest of its lines that begins in some way.
func (u *user) settled() (latest func(prefix string) string) {
	lines := u.exchange()
	for before := -1; len(lines) != before; lines = u.exchange() {
		before = len(lines)
		time.Sleep(500 * time.Millisecond)
	}
	return func(prefix string) string {
		for i := len(lines) - 1; i >= 0 && !strings.HasPrefix(lines[i], "> usermove") && !strings.HasPrefix(lines[i], "> reroll"); i-- {
			if rest, ok := strings.CutPrefix(lines[i], "< "+prefix); ok {
				return rest
			}
		}
		return ""
	}
}

func xdotool(args ...string) string {
	out, _ := exec.Command("xdotool", args...).Output()
	return strings.TrimSpace(string(out))
}

// find returns the first window whose name matches, or "".
func find(name string) (window string, width, height int) {
	window, _, _ = strings.Cut(xdotool("search", "--onlyvisible", "--name", name), "\n")
	_, size, _ := strings.Cut(xdotool("getwindowgeometry", window), "Geometry: ")
	_, _ = fmt.Sscanf(size, "%dx%d", &width, &height)
	return window, width, height
}

func click(window string, x, y int) {
	xdotool("mousemove", "--window", window, strconv.Itoa(x), strconv.Itoa(y), "click", "1")
}

func press(name string, keys ...string) {
	if window, _, _ := find(name); window != "" {
		xdotool(append([]string{"mousemove", "--window", window, "20", "40", "windowfocus", window, "sleep", "0.2", "key"}, keys...)...)
	}
}

const boardWindow = `^xboard:| vs\. |\.fen`

func (u *user) play() error {
	var movable string
	for clicks := range 2000 {
		latest := u.settled()
		if fen := latest("# fen "); fen != "" {
			return u.compare(fen)
		}
		if marks := latest("highlight "); strings.Contains(marks, "G") {
			movable = marks
		}
		switch {
		case xdotool("search", "--onlyvisible", "--name", " query$") != "":
			answer := []string{"", "s", "o"}[u.rng.IntN(3)]
			u.answers = append(u.answers, answer)
			if answer != "" {
				press(" query$", answer)
			}
			window, width, height := find(" query$")
			click(window, width-150, height-23) // OK; the Enter key can crash XBoard 4.9.1 here
		case xdotool("search", "--onlyvisible", "--name", "^Note$") != "":
			press("^Note$", "Return")
		case clicks >= 6 && !u.retracted:
			press(boardWindow, "ctrl+x")
			u.retracted = !strings.HasPrefix(u.settled()("1 0 0 0 "), "Retract again")
		case u.clickAny(movable):
			u.clickAny(u.settled()("highlight "))
		}
	}
	return errors.New("the game does not end")
}

// clickAny clicks on one of the squares of a highlight, by preference a promotion or a capture.
func (u *user) clickAny(marks string) bool {
	byColour, square := map[rune][]int{}, 0
	for _, c := range strings.ReplaceAll(marks, "/", "") {
		if c >= '1' && c <= '8' {
			square += int(c - '0')
		} else {
			byColour[c] = append(byColour[c], square)
			square++
		}
	}
	window, _, bottom := find(boardWindow)
	for _, colour := range "MRYG" {
		if squares := byColour[colour]; len(squares) > 0 {
			square = squares[u.rng.IntN(len(squares))]
			click(window, square%8*pitch+pitch/2, bottom-(8-square/8)*pitch+pitch/2)
			return true
		}
	}
	return false
}

func (u *user) compare(fen string) error {
	saved, err := os.ReadFile(filepath.Join(u.folder, "end.fen"))
	if err != nil {
		return err
	}
	if board := strings.Fields(fen)[0]; !strings.Contains("\n"+string(saved), "\n"+board+" ") {
		return fmt.Errorf("the engine has %s, but XBoard has %s", fen, saved)
	}
	log.Printf("both have %s", fen)
	return nil
}
