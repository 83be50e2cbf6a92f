package files

import (
	"strings"
	"testing"
)

func TestReadTakesTheBeginningOfAnOrdinaryFileOnly(t *testing.T) {
	if data, err := Read("files_test.go", 7); string(data) != "package" || err != nil {
		t.Errorf("%q, %v", data, err)
	}
	if _, err := Read(t.TempDir(), 7); err == nil || !strings.Contains(err.Error(), "no ordinary file") {
		t.Errorf("a folder: %v", err)
	}
}
