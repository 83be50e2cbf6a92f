package cluster

import (
	"net/url"
	"strings"
	"testing"
)

func TestAnAddressIsShownWithoutCredentials(t *testing.T) {
	for text, want := range map[string]string{
		"nats://ann:secret@a:1":                "nats://a:1",
		"ann:se@cret@a":                        "nats://a",
		"tls://token@a:1, tls://token@[::1]:2": "tls://a:1,tls://[::1]:2",
		"a,b:2,":                               "nats://a,nats://b:2",
		"wss://ann:se%2Fcret@a/in?key=secret":  "wss://a",
		"nats://b:p/w@a:1":                     "",
		"nats://b:12/w@a:1":                    "",
		"nats://to/ken@a:1":                    "",
		"nats://b:12,w@a:1":                    "",
		"nats://b:p@ss#w@a:1":                  "",
		"nats://b:100%@a:1":                    "",
		"nats://b:password":                    "",
		"nats:/b:password@a":                   "",
	} {
		if got, err := (&Server{URL: text}).address(); got != want || (err != nil) != (want == "") {
			t.Errorf("%s: %q, %v; want %q", text, got, err, want)
		}
	}
}

func FuzzAddress(f *testing.F) {
	for _, secret := range []string{"b:p/w", "b:1?w", "#", "b:1,w", "p@ss/w", "b:p w", "b:%zz", "token", "b:\n"} {
		f.Add(secret)
	}
	f.Fuzz(func(t *testing.T, secret string) {
		if strings.Contains(secret, "://") {
			t.Skip("that is a list of servers")
		}
		if got, err := (&Server{URL: "nats://" + secret + "@host:1"}).address(); err == nil && got != "nats://host:1" {
			t.Errorf("%q is shown as %s", secret, got)
		}
		escaped := strings.ReplaceAll(url.QueryEscape(secret), "+", "%20")
		if got, err := (&Server{URL: "nats://" + escaped + "@host:1"}).address(); got != "nats://host:1" {
			t.Errorf("%q gives %q, %v", escaped, got, err)
		}
	})
}
