package web

import (
	"fmt"
	"os"
	"os/exec"
	"path/filepath"
	"runtime"
	"testing"
)

const mostBrowsers = 4

// The page's tests are JavaScript. Those that need a browser skip without it, unless CI is set.
func TestThePage(t *testing.T) {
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
	// Starting Node and a browser costs as much as several tests, so each process runs many files.
	scripts := make([]string, min(runtime.GOMAXPROCS(0), mostBrowsers))
	for i, file := range files {
		scripts[i%len(scripts)] += fmt.Sprintf("import %q;", "./"+filepath.ToSlash(file))
	}
	for i, script := range scripts {
		t.Run(fmt.Sprint("browser ", i+1), func(t *testing.T) {
			t.Parallel()
			tests := exec.Command(node, "--test-reporter=spec", "--input-type=module", "--eval", script)
			tests.Env = append(os.Environ(), "ALEA="+alea)
			out, err := tests.CombinedOutput()
			t.Logf("\n%s", out)
			if err != nil {
				t.Error(err)
			}
		})
	}
}
