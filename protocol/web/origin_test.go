package web

import (
	"net/http"
	"slices"
	"testing"
)

func TestOriginsAreReadAsBrowsersWriteThem(t *testing.T) {
	got, err := parseOrigins([]string{"*", " HTTP://Localhost:5173/", "https://a.test:443", "http://a.test:80", "http://a.test:443", "http://[::1]:8080", "app://board"})
	want := []string{"*", "http://localhost:5173", "https://a.test", "http://a.test", "http://a.test:443", "http://[::1]:8080", "app://board"}
	if err != nil || !slices.Equal(got, want) {
		t.Errorf("got %q, %v", got, err)
	}
	for _, wrong := range []string{"", "null", "a.test", "localhost:5173", "https://a.test/page", "https://*.a.test", "https://me@a.test", "https://a.test?x", "https://a.test:x"} {
		_, err := parseOrigins([]string{wrong})
		if err == nil {
			t.Errorf("%q was taken", wrong)
		}
	}
}

func TestOnlyAnAdmittedPageElsewhereIsAnswered(t *testing.T) {
	s := startSite(t, 1)
	for _, c := range []struct {
		method, origin, host string
		want                 int
	}{
		{"OPTIONS", "https://club.test", "localhost", 204},
		{"POST", "https://club.test", "localhost", 200},
		{"OPTIONS", "http://club.test", "localhost", 403},
		{"POST", "https://club.test:8443", "localhost", 403},
		{"POST", "https://club.test.other.test", "localhost", 403},
		{"POST", "https://club.test", "other.test", 403},
	} {
		request := s.request(t.Context(), "about", "{}")
		request.Method, request.Host = c.method, c.host
		request.Header.Set("Origin", c.origin)
		response, err := http.DefaultClient.Do(request)
		if err != nil {
			t.Fatal(err)
		}
		_ = response.Body.Close()
		if isShared := response.Header.Get("Access-Control-Allow-Origin") == c.origin; response.StatusCode != c.want || isShared != (c.want != 403) {
			t.Errorf("%+v: %d %v", c, response.StatusCode, response.Header)
		}
	}
}

func TestABrowserIsBelievedAboutWhoseRequestItSends(t *testing.T) {
	s := startSite(t, 1)
	for _, c := range []struct {
		name, method, path, origin, site string
		want                             int
	}{
		{"its own page, behind a proxy that changes the host", "POST", "/api/about", "https://proxy.test", "same-origin", 200},
		{"a link on another site", "GET", "/", "", "cross-site", 200},
		{"an admitted page", "POST", "/api/about", "https://club.test", "cross-site", 200},
		{"a page on the same host under another scheme", "POST", "/api/about", "http://chess.test", "cross-site", 403},
		{"a page that names no origin", "POST", "/api/about", "", "cross-site", 403},
	} {
		request := s.request(t.Context(), "about", "{}")
		request.Method, request.Host, request.URL.Path = c.method, "chess.test", c.path
		request.Header.Set("Origin", c.origin)
		request.Header.Set("Sec-Fetch-Site", c.site)
		if status, text := send(request); status != c.want {
			t.Errorf("%s: %d %.80s, want %d", c.name, status, text, c.want)
		}
	}
}
