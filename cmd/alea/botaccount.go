package main

import (
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"regexp"
	"strings"

	"github.com/spf13/cobra"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/transform"

	"github.com/alea-chess/alea/protocol/bot"
	"github.com/alea-chess/alea/protocol/report"
)

const (
	tokenVariable = "ALEA_BOT_TOKEN"
	maxTokenBytes = 4096
)

// botAccount is the flags that say who plays where. The token is never a flag, since others can read those.
type botAccount struct{ server, tokenFile string }

func (a *botAccount) add(cmd *cobra.Command, fileHelp string) {
	cmd.Flags().StringVar(&a.server, "server", "", "the server's `URL` (required)")
	cmd.Flags().StringVar(&a.tokenFile, "token-file", "", fileHelp)
	cobra.CheckErr(cmd.MarkFlagRequired("server"))
}

func (a *botAccount) open(token string) (*bot.Server, error) {
	server, err := bot.NewServer(a.server, token)
	if err != nil {
		return nil, fmt.Errorf("--server: %w", err)
	}
	return server, nil
}

// tokenPattern is what HTTP allows after "Bearer", and more.
var tokenPattern = regexp.MustCompile(`^(?i:bearer\s+)?([!#-&(-z|~]+)$`)

func (a *botAccount) signIn() (*bot.Server, error) {
	text, source := os.Getenv(tokenVariable), tokenVariable
	// An engine would inherit it.
	if err := os.Unsetenv(tokenVariable); err != nil {
		return nil, err
	}
	if a.tokenFile != "" {
		var err error
		text, err = readTokenFile(a.tokenFile)
		if err != nil {
			// Not by its name, which may be the token itself by mistake.
			return nil, fmt.Errorf("the file of --token-file cannot be read: %w", err)
		}
		source = a.tokenFile
	}
	parts := tokenPattern.FindStringSubmatch(strings.TrimSpace(text))
	switch {
	case text == "" && a.tokenFile == "":
		return nil, fmt.Errorf("there is no token: set %s or give --token-file; alea bot register gets one", tokenVariable)
	case parts == nil || len(text) > maxTokenBytes:
		return nil, fmt.Errorf("%s must hold the token and nothing else: one word, without quotes", source)
	}
	return a.open(parts[1])
}

func readTokenFile(path string) (string, error) {
	var text []byte
	file, err := os.Open(path)
	if err == nil {
		defer func() { _ = file.Close() }()
		text, err = io.ReadAll(io.LimitReader(transform.NewReader(file, unicode.BOMOverride(transform.Nop)), maxTokenBytes+1))
	}
	if pathErr, ok := errors.AsType[*fs.PathError](err); ok {
		err = pathErr.Err
	}
	return string(text), err
}

var botName = regexp.MustCompile(`^(?:([a-z0-9][a-z0-9-]{0,31})/)?([a-z0-9][a-z0-9-]{0,31})$`)

func newRegisterCommand() *cobra.Command {
	var a botAccount
	cmd := &cobra.Command{
		Use:   "register [TEAM/]NAME --server URL --token-file FILE",
		Short: "Get a name and a token",
		Long: `Claim a name on the server, and write its token to a new file. The server gives
the token only once. Without a team the bot is anonymous: its token lasts about
a day, and it cannot play rated games.`,
		Args: cobra.ExactArgs(1),
		RunE: func(cmd *cobra.Command, args []string) error { return a.register(cmd, args[0]) },
	}
	a.add(cmd, "the new `file` that gets the token (required)")
	cobra.CheckErr(cmd.MarkFlagRequired("token-file"))
	return cmd
}

func (a *botAccount) register(cmd *cobra.Command, name string) error {
	parts := botName.FindStringSubmatch(name)
	if parts == nil {
		return fmt.Errorf("%q is no name: a team and a name have up to 32 lower-case letters, digits and dashes each", name)
	}
	server, err := a.open("")
	if err != nil {
		return err
	}
	ctx, stop := interruptible(cmd)
	defer stop()
	// The file comes first, since a token that cannot be written is lost, and the name with it.
	file, err := os.OpenFile(a.tokenFile, os.O_WRONLY|os.O_CREATE|os.O_EXCL, 0o600)
	if errors.Is(err, fs.ErrExist) {
		return fmt.Errorf("%s exists, and may hold another token: name a new file", a.tokenFile)
	} else if err != nil {
		return err
	}
	token, fullName, err := server.Register(ctx, parts[1], parts[2])
	if err != nil {
		return errors.Join(fmt.Errorf("cannot register %s: %w", name, err), file.Close(), os.Remove(a.tokenFile))
	}
	_, err = fmt.Fprintln(file, token)
	if err := errors.Join(err, file.Sync(), file.Close()); err != nil {
		return err
	}
	_, err = fmt.Fprintf(cmd.OutOrStdout(), "Registered %s; the token is in %s.\n", report.Inert(fullName), a.tokenFile)
	return err
}
