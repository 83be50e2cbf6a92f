package bot

import (
	"bytes"
	"cmp"
	"context"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"maps"
	"math/rand/v2"
	"net"
	"net/http"
	"net/url"
	"strconv"
	"strings"
	"sync"
	"time"

	"github.com/alea-chess/alea/protocol/report"
)

const (
	// A request that takes longer is given up and made again, since a clock may be running.
	requestTime = 8 * time.Second
	// maxAnswerBytes bounds an answer, and a line of a stream. A tree of 300,000 turns takes 3 MiB.
	maxAnswerBytes = 32 << 20
	maxRetryAfter  = 24 * time.Hour

	firstPause, longestPause = 100 * time.Millisecond, 5 * time.Second
)

// Server is the way to one server, as one bot.
type Server struct {
	address *url.URL
	token   string
	client  http.Client

	mutex     sync.Mutex
	notBefore map[string]time.Time // for each request that was told to wait
}

// NewServer checks an address. The token may be empty for Register.
func NewServer(address, token string) (*Server, error) {
	parsed, err := url.Parse(strings.TrimRight(strings.TrimSpace(address), "/"))
	// The address is not repeated, as it may hold a secret.
	switch {
	case err != nil || (parsed.Scheme != "http" && parsed.Scheme != "https") || parsed.Host == "":
		return nil, errors.New("the address must begin with https:// or http:// and a host")
	case parsed.User != nil || parsed.RawQuery != "" || parsed.Fragment != "":
		return nil, errors.New("the address must have no password, ? or #")
	}
	s := &Server{address: parsed, token: token, notBefore: map[string]time.Time{}}
	transport := http.DefaultTransport.(*http.Transport).Clone()
	transport.MaxIdleConnsPerHost = MaxConcurrency
	// HTTP/2 shares one connection, and only a ping finds that it is dead.
	transport.HTTP2 = &http.HTTP2Config{SendPingTimeout: requestTime / 2, PingTimeout: requestTime / 2}
	s.client.Transport = transport
	// The token goes to this address and no other.
	s.client.CheckRedirect = func(*http.Request, []*http.Request) error { return http.ErrUseLastResponse }
	return s, nil
}

// exposesToken reports whether the token would cross a network unencrypted.
func (s *Server) exposesToken() bool {
	host := s.address.Hostname()
	return s.address.Scheme == "http" && host != "localhost" && !net.ParseIP(host).IsLoopback()
}

// conceal takes the token out of a text, which may have come from the server.
func (s *Server) conceal(text string) string {
	if s.token == "" {
		return text
	}
	return strings.ReplaceAll(text, s.token, "[token]")
}

// refusal is an answer other than success.
type refusal struct {
	request string
	status  int
	reason  string
	wait    time.Duration // what is left of Retry-After
}

func (r *refusal) Error() string {
	text := fmt.Sprintf("%s: %d %s", r.request, r.status, http.StatusText(r.status))
	if r.reason != "" {
		text += ": " + r.reason
	}
	if r.wait > 0 {
		text += fmt.Sprintf(" (wait %v)", r.wait.Round(100*time.Millisecond))
	}
	return text
}

// statusOf returns 0 unless the error is a refusal.
func statusOf(err error) int {
	if r, ok := errors.AsType[*refusal](err); ok {
		return r.status
	}
	return 0
}

// mayPass reports whether the same request may succeed later.
func mayPass(err error) bool {
	status := statusOf(err)
	return err != nil && (status == 0 || status >= 500 || status == http.StatusTooManyRequests || status == http.StatusRequestTimeout)
}

// pathOf escapes ids into a pattern.
func pathOf(pattern string, ids ...string) string {
	for _, id := range ids {
		pattern = strings.Replace(pattern, "{}", url.QueryEscape(id), 1)
	}
	return strings.ReplaceAll(pattern, "+", "%20")
}

// open makes one request, unless the same was told to wait. Its errors leave out the query, which may hold a secret.
func (s *Server) open(ctx context.Context, method, path string, body any) (*http.Response, error) {
	name, _, _ := strings.Cut(method+" "+path, "?")
	s.mutex.Lock()
	wait := time.Until(s.notBefore[name])
	s.mutex.Unlock()
	if wait > 0 {
		return nil, &refusal{request: name, status: http.StatusTooManyRequests, wait: wait}
	}
	var content bytes.Buffer
	if body != nil {
		if err := json.NewEncoder(&content).Encode(body); err != nil {
			return nil, err
		}
	}
	request, err := http.NewRequestWithContext(ctx, method, s.address.String()+path, &content)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	request.Header.Set("User-Agent", "alea-bot")
	if body != nil {
		request.Header.Set("Content-Type", "application/json")
	}
	if s.token != "" {
		request.Header.Set("Authorization", "Bearer "+s.token)
	}
	response, err := s.client.Do(request)
	if err != nil {
		return nil, fmt.Errorf("%s: %w", name, errors.Unwrap(err))
	}
	if response.StatusCode/100 != 2 {
		return nil, s.refused(name, response)
	}
	return response, nil
}

func (s *Server) refused(name string, response *http.Response) *refusal {
	defer func() { _ = response.Body.Close() }()
	text, _ := io.ReadAll(io.LimitReader(response.Body, 1<<16)) // the status says enough without it
	var body struct{ Reason, Error, Message string }
	if json.Unmarshal(text, &body) != nil && !bytes.HasPrefix(bytes.TrimSpace(text), []byte("<")) {
		body.Message = strings.TrimSpace(string(text))
	}
	reason := cmp.Or(body.Reason, body.Error, body.Message, response.Header.Get("Location"))
	r := &refusal{name, response.StatusCode, fmt.Sprintf("%.200s", report.Inert(s.conceal(reason))), retryAfter(response.Header.Get("Retry-After"))}
	if r.wait > 0 {
		s.mutex.Lock()
		defer s.mutex.Unlock()
		maps.DeleteFunc(s.notBefore, func(_ string, t time.Time) bool { return time.Until(t) < 0 })
		s.notBefore[name] = time.Now().Add(r.wait)
	}
	return r
}

// retryAfter reads seconds or a date.
func retryAfter(header string) time.Duration {
	seconds, err := strconv.ParseUint(header, 10, 32)
	if err == nil {
		return min(time.Duration(seconds)*time.Second, maxRetryAfter)
	}
	date, _ := http.ParseTime(header) // anything else gives a time long past
	return max(0, min(time.Until(date), maxRetryAfter))
}

// call makes one request, and decodes the answer unless that is nil.
func (s *Server) call(ctx context.Context, method, path string, body, answer any) error {
	ctx, cancel := context.WithTimeoutCause(ctx, requestTime, fmt.Errorf("no answer in %v", requestTime))
	defer cancel()
	response, err := s.open(ctx, method, path, body)
	if err != nil {
		return err
	}
	defer func() { _ = response.Body.Close() }()
	text, err := io.ReadAll(io.LimitReader(response.Body, maxAnswerBytes))
	if answer == nil {
		return nil
	}
	if err == nil {
		err = json.Unmarshal(text, answer)
	}
	if err != nil {
		return fmt.Errorf("%s %s: the answer cannot be read: %w", method, response.Request.URL.Path, err)
	}
	return nil
}

func (s *Server) get(ctx context.Context, path string, answer any) error {
	return s.call(ctx, http.MethodGet, path, nil, answer)
}

func (s *Server) post(ctx context.Context, path string, body, answer any) error {
	return s.call(ctx, http.MethodPost, path, body, answer)
}

// backoff spaces out the attempts at something.
type backoff struct{ pause time.Duration }

// after returns how long to wait after a failure.
func (b *backoff) after(err error) time.Duration {
	if r, ok := errors.AsType[*refusal](err); ok && r.wait > 0 {
		return r.wait
	}
	b.pause = min(max(2*b.pause, firstPause), longestPause)
	return b.pause/2 + rand.N(b.pause/2)
}

// sleep reports whether the context lasted. A wakeup cuts it short.
func sleep(ctx context.Context, d time.Duration, wake wakeup) bool {
	select {
	case <-ctx.Done():
	case <-time.After(d):
	case <-wake:
	}
	return ctx.Err() == nil
}

// wakeup wakes a loop, now or when it next sleeps.
type wakeup chan struct{}

func newWakeup() wakeup { return make(wakeup, 1) }

func (n wakeup) send() {
	select {
	case n <- struct{}{}:
	default:
	}
}

// insist repeats a request that does no harm if it arrives twice, while there is hope and patience.
func insist(ctx context.Context, patience time.Duration, request func() error) error {
	var pauses backoff
	for deadline := time.Now().Add(patience); ; {
		err := request()
		if !mayPass(err) {
			return err
		}
		pause := pauses.after(err)
		if pause > time.Until(deadline) || !sleep(ctx, pause, nil) {
			return err
		}
	}
}

// Register claims a name in a team, or with no team a name for a day. It returns the token and the bot's full name.
func (s *Server) Register(ctx context.Context, team, name string) (token, fullName string, err error) {
	var answer struct {
		identity
		Token string
	}
	if team == "" {
		err = s.post(ctx, pathOf("/bot/anon?name={}", name), nil, &answer)
	} else {
		err = s.post(ctx, "/bot/register", identity{team, name}, &answer)
	}
	switch {
	case statusOf(err) == http.StatusConflict:
		err = fmt.Errorf("the name is taken: %w", err)
	case statusOf(err) == http.StatusBadRequest:
		err = fmt.Errorf("the team may be reserved, as anon and house are: %w", err)
	case err == nil && answer.Token == "":
		err = errors.New("the server gave no token")
	}
	return answer.Token, answer.String(), err
}
