package cluster

import (
	"errors"
	"fmt"
	"io/fs"
	"net/url"
	"os"
	"strings"

	"github.com/nats-io/nats.go"
)

// Server says how to reach a NATS server. All but URL may be empty.
type Server struct {
	// URL may hold a user and password or a token, and list several servers with commas.
	URL            string
	User, Password string
	// These name files.
	Creds, NKey, CA, Cert, Key string
}

var errBadURL = errors.New("the NATS server's URL must be like nats://host:4222, with user:password@ or token@ before the host if it wants them; " +
	"in those write / ? # , % and a space as %2F %3F %23 %2C %25 and %20, or use NATS_USER and NATS_PASSWORD")

// address returns the URL without its credentials. It refuses one in which a part of them
// could pass for something else, since that would be looked up as a host and named in errors.
func (s *Server) address() (string, error) {
	var shown []string
	for i, text := range strings.Split(s.URL, ",") {
		text = strings.TrimSpace(text)
		if text == "" {
			continue
		}
		hasAt := strings.Contains(text, "@")
		if !strings.Contains(text, "://") {
			if i > 0 && hasAt {
				return "", errBadURL
			}
			text = "nats://" + text
		}
		u, err := url.Parse(text)
		if err != nil || u.Host == "" || (hasAt && (u.User == nil || strings.Contains(u.Path+u.RawQuery+u.Fragment, "@"))) {
			return "", errBadURL
		}
		shown = append(shown, u.Scheme+"://"+u.Host)
	}
	return strings.Join(shown, ","), nil
}

// checkSecretFiles does not name a file that is missing, for the name may be the secret itself by mistake.
func (s *Server) checkSecretFiles() error {
	for _, file := range [][2]string{{s.Creds, "credentials"}, {s.NKey, "key's seed"}, {s.Key, "client certificate's key"}} {
		_, err := os.Stat(file[0])
		if failure, failed := errors.AsType[*fs.PathError](err); failed && file[0] != "" {
			return fmt.Errorf("the file of the %s cannot be read: %w", file[1], failure.Err)
		}
	}
	return nil
}

func (s *Server) options() (options []nats.Option, err error) {
	if err := s.checkSecretFiles(); err != nil {
		return nil, err
	}
	if s.Password != "" {
		options = append(options, nats.UserInfo(s.User, s.Password))
	} else if s.User != "" {
		options = append(options, nats.Token(s.User))
	}
	if s.Creds != "" {
		options = append(options, nats.UserCredentials(s.Creds))
	}
	if s.CA != "" {
		options = append(options, nats.RootCAs(s.CA))
	}
	if (s.Cert == "") != (s.Key == "") {
		return nil, errors.New("a client certificate and its key go together")
	} else if s.Cert != "" {
		options = append(options, nats.ClientCert(s.Cert, s.Key))
	}
	if s.NKey != "" {
		option, err := nats.NkeyOptionFromSeed(s.NKey)
		return append(options, option), err
	}
	return options, nil
}
