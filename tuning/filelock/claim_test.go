package filelock

import (
	"os"
	"path/filepath"
	"sync"
	"sync/atomic"
	"testing"
)

func TestAClaimAndAnOpenFileExcludeEachOther(t *testing.T) {
	path := filepath.Join(t.TempDir(), "out")
	release, err := Claim(path)
	if err != nil {
		t.Fatal(err)
	}
	if _, err := Claim(path); !IsBusy(err) {
		t.Errorf("a second claim: %v", err)
	}
	if _, err := Open(path, false); !IsBusy(err) {
		t.Errorf("opening what is claimed: %v", err)
	}
	release()
	file, err := Open(path, false)
	if err != nil {
		t.Fatal(err)
	}
	defer func() { _ = file.Close() }()
	if _, err := Claim(path); !IsBusy(err) {
		t.Errorf("claiming what is open: %v", err)
	}
	if files, _ := os.ReadDir(filepath.Dir(path)); len(files) != 1 {
		t.Errorf("it leaves %v", files)
	}
}

func TestAClaimHasOneHolderAtATime(t *testing.T) {
	folder := t.TempDir()
	if err := os.WriteFile(filepath.Join(folder, ".out.lock"), nil, 0o644); err != nil { // as a killed run leaves it
		t.Fatal(err)
	}
	var (
		holders, claims atomic.Int32
		rivals          sync.WaitGroup
	)
	for range 8 {
		rivals.Go(func() {
			for range 500 {
				release, err := Claim(filepath.Join(folder, "out"))
				if err != nil {
					continue
				}
				claims.Add(1)
				if holders.Add(1) > 1 {
					t.Error("two hold the claim")
				}
				_, _ = os.Stat(folder) // which gives the others time
				holders.Add(-1)
				release()
			}
		})
	}
	rivals.Wait()
	if claims.Load() == 0 {
		t.Error("nobody got the claim")
	}
}
