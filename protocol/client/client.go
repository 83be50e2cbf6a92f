// Package client drives any program that speaks Alea's protocol.
package client

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strconv"
	"strings"

	"github.com/alea-chess/alea/protocol/engine"
)

// Engine is a running engine. Its methods wait for the engine's answer; if
// their context ends first, all but Search kill it. After any error but one from
// SetOption, all that is left to do is Close.
type Engine struct {
	process *process
	name    string
	// options maps each declared name, in lower case, to the words after "type".
	options map[string][]string
	variant string // the Spec of the game in force, if that is known
	last    Limits // of the latest search
	// hasEvalFile says that the caller has set that option, if only to ask for the built-in weights.
	hasEvalFile bool
	// turnsSetting is the value of the option LegalTurns, once it has been set.
	turnsSetting string
}

// Start starts an engine and waits until it has introduced itself.
func Start(ctx context.Context, command Command) (*Engine, error) {
	p, err := startProcess(command)
	if err != nil {
		return nil, err
	}
	e := &Engine{process: p, options: map[string][]string{}}
	if err := e.introduce(ctx); err != nil {
		p.kill()
		if text := e.Stderr(); text != "" {
			return nil, fmt.Errorf("%w; its standard error ends with %q", err, text)
		}
		return nil, err
	}
	return e, nil
}

// Starter returns the Start of an engine.Pool of this command's processes.
func (c Command) Starter() func(context.Context) (engine.Engine, error) {
	return func(ctx context.Context) (engine.Engine, error) { return Start(ctx, c) }
}

// introduce learns the engine's name and options.
func (e *Engine) introduce(ctx context.Context) error {
	err := e.process.exchange(ctx, "uci", func(words []string) bool {
		if len(words) > 2 && words[0] == "id" && words[1] == "name" {
			e.name = strings.Join(words[2:], " ")
		}
		if at := slices.Index(words, "type"); words[0] == "option" && at > 2 {
			e.options[optionKey(strings.Join(words[2:at], " "))] = words[at+1:]
		}
		return words[0] == "uciok"
	})
	if err != nil {
		return fmt.Errorf("no answer to uci: %w", err)
	}
	return nil
}

func optionKey(name string) string { return strings.ToLower(strings.Join(strings.Fields(name), " ")) }

// Name returns the name that the engine gave itself.
func (e *Engine) Name() string { return e.name }

// Stderr returns the end of what the engine has written to its standard error.
func (e *Engine) Stderr() string { return e.process.stderr.String() }

// Close asks the engine to quit, and ends it and all that it started.
func (e *Engine) Close() { e.process.quit() }

// HasOption reports whether the engine has declared an option.
func (e *Engine) HasOption(name string) bool {
	return e.declaration(name) != nil
}

func (e *Engine) declaration(name string) []string { return e.options[optionKey(name)] }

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
	if strings.EqualFold(name, variantOption) || strings.EqualFold(name, rulesOption) {
		e.variant = ""
	}
	if strings.EqualFold(name, turnsOption) {
		e.turnsSetting = value
	}
	if strings.EqualFold(name, weightsOption) {
		e.hasEvalFile = true
	}
	return e.send(ctx, name, value)
}

func (e *Engine) send(ctx context.Context, name, value string) error {
	command := "setoption name " + name
	if value != "" {
		command += " value " + value
	}
	return e.synchronize(ctx, command)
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
