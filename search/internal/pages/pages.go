// Package pages takes large blocks of memory straight from the operating
// system. From Go's heap a refusal would be fatal, a freed block would linger,
// and the collector would let garbage grow as large as the block.
package pages

import "fmt"

// Allocate returns a zeroed block, aligned to a page, that Free must release.
func Allocate(size int) ([]byte, error) {
	if room, known := available(); known && uint64(size) > room {
		return nil, fmt.Errorf("only %d MiB of memory are available", room>>20)
	}
	block, err := reserve(size)
	if err != nil {
		return nil, err
	}
	adviseHugePages(block)
	return block, nil
}
