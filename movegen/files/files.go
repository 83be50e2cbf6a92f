// Package files reads the rules and weights that an option or a flag names.
// It is public for the other packages of this module, and may change in any release.
package files

import (
	"fmt"
	"io"
	"os"
)

// Read returns the beginning of an ordinary file, up to a number of bytes.
func Read(path string, limit int64) ([]byte, error) {
	// Opening a pipe or a terminal could wait for ever.
	if info, err := os.Stat(path); err == nil && !info.Mode().IsRegular() {
		return nil, fmt.Errorf("%s is no ordinary file", path)
	}
	file, err := os.Open(path)
	if err != nil {
		return nil, err
	}
	defer func() { _ = file.Close() }()
	return io.ReadAll(io.LimitReader(file, limit))
}
