package match

import (
	"bufio"
	"errors"
	"flag"
	"fmt"
	"os"
	"os/exec"
	"strings"
	"testing"
	"time"

	"github.com/alea-chess/alea/protocol"
	"github.com/alea-chess/alea/protocol/client"
)

// The test binary doubles as the engines under test.
func TestMain(m *testing.M) {
	if len(os.Args) < 3 || os.Args[1] != "engine" {
		_ = errors.Join(flag.Set("rapid.seed", "1"), flag.Set("rapid.nofailfile", "true"))
		m.Run()
		return
	}
	if os.Args[2] != "alea" {
		misbehave(os.Args[2])
	} else if err := protocol.Serve(os.Stdin, os.Stdout, "test"); err != nil {
		os.Exit(1)
	}
	os.Exit(0)
}

func misbehave(how string) {
	if how == "child" {
		time.Sleep(time.Minute)
	}
	for in := bufio.NewScanner(os.Stdin); in.Scan(); {
		switch word, _, _ := strings.Cut(in.Text(), " "); word {
		case "uci":
			fmt.Println("id name " + how + "\r\noption name UCI_Variant type combo default dice var dice var triple\r\nuciok")
		case "isready":
			fmt.Println("readyok")
		case "go":
			fmt.Fprintln(os.Stderr, "about to be", how)
			answerBadly(how)
		}
	}
}

func answerBadly(how string) {
	switch how {
	case "gone":
		os.Exit(3)
	case "traceback":
		fmt.Fprintf(os.Stderr, "process %d\r\nTraceback (most recent call last):\r\n  <bot at %#[1]x>\nKeyError: “\"a\" \\ b”]\n", os.Getpid())
		os.Exit(1)
	case "silent":
		child := exec.Command(os.Args[0], "engine", "child")
		child.Stdout = os.Stdout
		if child.Start() == nil {
			fmt.Fprintln(os.Stderr, "processes", os.Getpid(), child.Process.Pid)
		}
		time.Sleep(time.Minute)
	case "illegal":
		fmt.Println("bestmove a1a8")
	case "partial":
		fmt.Println("bestmove e2e4")
	case "flooding":
		for line := strings.Repeat("info string "+strings.Repeat("x", 1000)+"\n", 60); ; {
			fmt.Print(line)
		}
	case "endless":
		for text := strings.Repeat("x", 1<<16); ; {
			fmt.Print(text)
		}
	}
}

func testEngine(kind string) Engine {
	return Engine{Command: client.Command{Path: os.Args[0], Args: []string{"engine", kind}}, Limit: Limit{Nodes: 200}}
}

func builtinEngine(id string) Engine {
	return Engine{Command: client.Command{Path: builtinPrefix + id}}
}
