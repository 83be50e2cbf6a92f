// Client lets an engine play a game against itself. It knows no rules: it asks the
// engine what is due, and throws the dice.
//
//	go run ./docs/client VARIANT ENGINE
package main

import (
	"bufio"
	"fmt"
	"log"
	"math/rand/v2"
	"os"
	"os/exec"
	"slices"
	"strconv"
	"strings"
)

func main() {
	if len(os.Args) != 3 {
		log.Fatal("usage: client VARIANT ENGINE")
	}
	engine := exec.Command(os.Args[2])
	in, _ := engine.StdinPipe()
	out, _ := engine.StdoutPipe()
	if err := engine.Start(); err != nil {
		log.Fatal(err)
	}
	lines := bufio.NewScanner(out)
	// ask sends commands, and returns the words after the one that begins the answer.
	ask := func(commands, answer string) []string {
		for _, _ = fmt.Fprintln(in, commands); lines.Scan(); {
			if strings.HasPrefix(lines.Text(), "info string error") {
				log.Fatal(lines.Text())
			}
			if words := strings.Fields(lines.Text()); len(words) > 0 && words[0] == answer {
				return words[1:]
			}
		}
		log.Fatal("the engine has gone")
		return nil
	}

	ask("uci", "uciok")
	ask("setoption name UCI_Variant value "+os.Args[1]+"\nucinewgame\nisready", "readyok")
	for steps := ""; ; {
		switch status := ask("position startpos moves"+steps+"\nstatus", "status"); status[0] {
		case "roll":
			steps += " " + throw(status[2:])
		case "act":
			steps += " " + ask("go nodes 5000", "bestmove")[0]
		default:
			fmt.Printf("%s\n%s by %s\n", steps[1:], status[1], status[2])
			return
		}
	}
}

// throw draws one of outcomes such as "roll:12=2" by its weight.
func throw(outcomes []string) string {
	var urn []string
	for _, outcome := range outcomes {
		roll, weight, _ := strings.Cut(outcome, "=")
		n, _ := strconv.Atoi(weight)
		urn = append(urn, slices.Repeat([]string{roll}, n)...)
	}
	return urn[rand.IntN(len(urn))]
}
