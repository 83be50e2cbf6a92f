package web

import (
	"fmt"
	"io"
	"net/http"
	"os"
	"os/exec"
	"path/filepath"
	"regexp"
	"runtime"
	"strings"
	"sync"
	"testing"
	"testing/fstest"
)

const mostBrowsers = 4

func TestABrowserKeepsEveryFileButTheIndex(t *testing.T) {
	s := startLocalSite(t)
	get := func(path string) (body string, kept bool) {
		response, err := http.Get(s.url + "/" + path)
		if err != nil {
			t.Fatal(err)
		}
		defer func() { _ = response.Body.Close() }()
		text, _ := io.ReadAll(response.Body)
		return string(text), strings.Contains(response.Header.Get("Cache-Control"), "immutable")
	}
	index, kept := get("")
	links := regexp.MustCompile(`(?:href|src)="([^#"]+)"`).FindAllStringSubmatch(index, -1)
	if kept || len(links) == 0 {
		t.Fatalf("the index is kept: %t; it names %v", kept, links)
	}
	for _, link := range links {
		version, name, _ := strings.Cut(link[1], "/")
		want, _ := pageFiles.ReadFile("page/" + name)
		for path, wantKept := range map[string]bool{link[1]: true, name: false} {
			if got, kept := get(path); got != string(want) || kept != wantKept {
				t.Errorf("%s is kept: %t; it is %.40q", path, kept, got)
			}
		}
		if _, kept := get(version + "/missing.js"); kept {
			t.Fatal("a failure is kept")
		}
	}
	one, _ := checksum(fstest.MapFS{"view/a.js": {Data: []byte("1")}})
	if other, _ := checksum(fstest.MapFS{"view/a.js": {Data: []byte("2")}}); one == other {
		t.Error("a changed file keeps its address")
	}
}

// The page's tests are JavaScript. Those that need a browser skip without it, unless CI is set.
func TestThePage(t *testing.T) {
	t.Parallel()
	node, err := exec.LookPath("node")
	if err == nil {
		_, err = os.Stat("node_modules/puppeteer-core")
	}
	if err != nil && os.Getenv("CI") != "" {
		t.Fatal(err)
	} else if err != nil {
		t.Skipf("the page's tests need Node.js, and npm ci in protocol/web: %v", err)
	}
	alea := filepath.Join(t.TempDir(), "alea.exe")
	out, err := exec.Command("go", "build", "-pgo=off", "-buildvcs=false", "-o", alea, "../../cmd/alea").CombinedOutput()
	if err != nil {
		t.Fatalf("%v\n%s", err, out)
	}
	// Listing them here also makes Go's cache of test results depend on them.
	files, _ := filepath.Glob("test/*.test.js")
	if len(files) == 0 {
		t.Fatal("there are no tests")
	}
	// Starting Node and a browser costs as much as several tests, so a few processes share them out as they go.
	script, claims := "", t.TempDir()
	for _, file := range files {
		script += fmt.Sprintf("import %q;", "./"+filepath.ToSlash(file))
	}
	var browsers sync.WaitGroup
	for i := range min(runtime.GOMAXPROCS(0), mostBrowsers) {
		browsers.Go(func() {
			tests := exec.Command(node, "--test-reporter=spec", "--input-type=module", "--eval", script)
			tests.Env = append(os.Environ(), "ALEA="+alea, "ALEA_CLAIMS="+claims)
			out, err := tests.CombinedOutput()
			t.Logf("browser %d:\n%s", i+1, out)
			if err != nil {
				t.Errorf("browser %d: %v", i+1, err)
			}
		})
	}
	browsers.Wait()
}
