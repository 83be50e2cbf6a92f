//go:build amd64 || arm64

package pages

import "unsafe"

// Prefetch begins to bring the memory at an address into the processor's cache.
//
//go:noescape
func Prefetch(at unsafe.Pointer)
