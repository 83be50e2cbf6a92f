//go:build !unix && !windows

package pages

func reserve(size int) ([]byte, error) { return make([]byte, size), nil }

// Free leaves the block to the collector, where there is no other memory to be had.
func Free([]byte) {}
