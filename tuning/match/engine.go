package match

import (
	"cmp"
	"errors"
	"fmt"
	"log"
	"regexp"
	"strings"

	"github.com/alea-chess/alea/protocol/client"
	"github.com/alea-chess/alea/protocol/engine"
)

// Engine is a player in a match.
type Engine struct {
	Name string // by default, the one it gives itself
	// Command's Path may also be "builtin:random" or "builtin:greedy".
	Command client.Command
	Options []Option
	Limit   Limit
	// Log, unless nil, gets the dialogue with each of the engine's processes.
	Log *log.Logger
}

// Option is an option of the protocol, to be set before the first game.
type Option = engine.Option

const builtinPrefix = "builtin:"

func (e *Engine) isBuiltin() bool       { return strings.HasPrefix(e.Command.Path, builtinPrefix) }
func (e *Engine) label() string         { return fmt.Sprintf("%q", cmp.Or(e.Name, e.Command.Path)) }
func (e *Engine) blame(err error) error { return fmt.Errorf("engine %s: %w", e.label(), err) }

// ParseEngine reads settings such as "name=new cmd=./alea option.Hash=64". The keys
// are name, cmd, arg, args, dir, option.NAME, and the limits nodes, depth,
// movetime and tc. A value runs up to the next key, or stands in quotes.
func ParseEngine(settings ...string) (Engine, error) {
	var e Engine
	for _, text := range settings {
		for text = strings.TrimSpace(text); text != ""; {
			key, value, rest, err := cutSetting(text)
			if err == nil {
				err = e.set(key, value)
			}
			if err != nil {
				return Engine{}, err
			}
			text = strings.TrimSpace(rest)
		}
	}
	if e.Command.Path == "" {
		return Engine{}, errors.New("cmd=COMMAND is missing")
	}
	whole := client.ParseCommand(e.Command.Dir, e.Command.Path)
	e.Command.Path, e.Command.Args = whole.Path, append(whole.Args, e.Command.Args...)
	return e, nil
}

func (e *Engine) set(key, value string) error {
	if prefix, name, ok := strings.Cut(key, "."); ok && strings.EqualFold(prefix, "option") {
		e.Options = append(e.Options, Option{Name: name, Value: value})
		return nil
	}
	key = strings.ToLower(key)
	switch key {
	case "name":
		e.Name = value
	case "cmd":
		e.Command.Path = value
	case "arg":
		e.Command.Args = append(e.Command.Args, value)
	case "args":
		e.Command.Args = append(e.Command.Args, client.SplitWords(value)...)
	case "dir":
		e.Command.Dir = value
	case "nodes", "depth", "movetime", "tc":
		return e.Limit.Set(key, value)
	default:
		return fmt.Errorf("unknown key %q: use name, cmd, arg, args, dir, option.NAME, nodes, depth, movetime or tc", key)
	}
	return nil
}

const keyText = `((?i:option)\.[^=]+|[A-Za-z_]+)=`

var (
	leadingKey = regexp.MustCompile(`^` + keyText)
	nextKey    = regexp.MustCompile(`\s["']?` + keyText)
)

func cutSetting(text string) (key, value, rest string, err error) {
	if whole, rest, ok := client.CutQuoted(text); ok && leadingKey.MatchString(whole) {
		key, value, _ = strings.Cut(whole, "=")
		return key, value, rest, nil
	}
	if !leadingKey.MatchString(text) {
		return "", "", "", fmt.Errorf("expected key=value at %q", text)
	}
	key, text, _ = strings.Cut(text, "=")
	if value, rest, ok := client.CutQuoted(text); ok {
		if at := nextKey.FindStringIndex(rest); strings.TrimSpace(rest) == "" || (at != nil && strings.TrimSpace(rest[:at[0]]) == "") {
			return key, value, rest, nil
		}
	}
	if at := nextKey.FindStringIndex(text); at != nil {
		text, rest = text[:at[0]], text[at[0]:]
	}
	return key, strings.TrimSpace(text), rest, nil
}
