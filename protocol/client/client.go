// Package client drives any program that speaks Alea's protocol.
package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/movegen"
)

// Engine is a running engine. Its methods wait for the engine's answer; if
// their context ends first, all but Search kill it. After any error but one from
// SetOption, all that is left to do is Close.
type Engine struct {
	process *process
	name    string
	// options maps each declared name, in lower case, to the words after "type".
	options map[string][]string
	variant string
	multiPV int // as Search last set it
}

// Start starts an engine and waits until it has introduced itself.
func Start(ctx context.Context, command Command) (*Engine, error) {
	p, err := startProcess(command)
	if err != nil {
		return nil, err
	}
	e := &Engine{process: p, options: map[string][]string{}}
	err = p.exchange(ctx, "uci", func(words []string) bool {
		if len(words) > 2 && words[0] == "id" && words[1] == "name" {
			e.name = strings.Join(words[2:], " ")
		}
		if at := slices.Index(words, "type"); words[0] == "option" && at > 2 {
			e.options[strings.ToLower(strings.Join(words[2:at], " "))] = words[at+1:]
		}
		return words[0] == "uciok"
	})
	if err != nil {
		p.kill()
		if text := e.Stderr(); text != "" {
			return nil, fmt.Errorf("no answer to uci: %w; its standard error ends with %q", err, text)
		}
		return nil, fmt.Errorf("no answer to uci: %w", err)
	}
	return e, nil
}

// Name returns the name that the engine gave itself.
func (e *Engine) Name() string { return e.name }

// Stderr returns the end of what the engine has written to its standard error.
func (e *Engine) Stderr() string { return e.process.stderr.String() }

// Close asks the engine to quit, and ends it and all that it started.
func (e *Engine) Close() { e.process.quit() }

// Plays reports whether the engine offers a variant. One without the option
// UCI_Variant is taken to play dice alone.
func (e *Engine) Plays(v movegen.Variant) bool {
	declaration, declared := e.options["uci_variant"]
	if !declared {
		return v == movegen.Dice
	}
	return !slices.Contains(declaration, "var") ||
		slices.ContainsFunc(declaration, func(word string) bool { return strings.EqualFold(word, v.String()) })
}

// HasOption reports whether the engine has declared an option.
func (e *Engine) HasOption(name string) bool {
	return e.declaration(name) != nil
}

func (e *Engine) declaration(name string) []string {
	return e.options[strings.ToLower(strings.Join(strings.Fields(name), " "))]
}

// Enumerates reports whether a value is a number, a switch or one of the listed
// choices of an option, and so cannot name a file.
func (e *Engine) Enumerates(name, value string) bool {
	words := e.declaration(name)
	if len(words) == 0 {
		return false
	}
	switch words[0] {
	case "spin":
		_, err := strconv.Atoi(value)
		return err == nil
	case "check":
		return strings.EqualFold(value, "true") || strings.EqualFold(value, "false")
	case "combo":
		return slices.ContainsFunc(strings.Split(strings.Join(words, " "), " var ")[1:], func(choice string) bool { return strings.EqualFold(choice, value) })
	default:
		return words[0] == "button" && value == ""
	}
}

// SetOption sets an option, and returns an error if the engine has none of that
// name or refuses the value.
func (e *Engine) SetOption(ctx context.Context, name, value string) error {
	if strings.ContainsAny(name+value, "\r\n") {
		return fmt.Errorf("option %q: a line break cannot be sent", name)
	}
	if !e.HasOption(name) {
		return fmt.Errorf("it has no option %q", name)
	}
	command := "setoption name " + name
	if value != "" {
		command += " value " + value
	}
	return e.synchronize(ctx, command)
}

// NewGame prepares the engine for a game of a variant.
func (e *Engine) NewGame(ctx context.Context, v movegen.Variant) error {
	if !e.Plays(v) {
		return fmt.Errorf("it does not play %v", v)
	}
	if e.HasOption("UCI_Variant") && e.variant != v.String() {
		if err := e.SetOption(ctx, "UCI_Variant", v.String()); err != nil {
			return err
		}
		e.variant = v.String()
	}
	return e.synchronize(ctx, "ucinewgame")
}

// synchronize sends a command that has no answer, and waits until it is done.
func (e *Engine) synchronize(ctx context.Context, command string) error {
	var refusal error
	err := e.process.exchange(ctx, command+"\nisready", func(words []string) bool {
		if text, ok := complaint(words); ok {
			refusal = errors.New(text)
		}
		return words[0] == "readyok"
	})
	return errors.Join(err, refusal)
}

// complaint returns the text of an "info string error:" line.
func complaint(words []string) (string, bool) {
	if len(words) > 3 && words[0] == "info" && words[1] == "string" && words[2] == "error:" {
		return fmt.Sprintf("%.300s", strings.Join(words[3:], " ")), true
	}
	return "", false
}
