//go:build !amd64 && !arm64 && !(js && hosted)

package layer

// accelerated is whether Forward runs in assembly.
const accelerated = false

// Forward has no assembly for this processor.
func Forward(sum *Row, rows []Row, added, removed, passing []uint16, output *Row) int32 {
	return portable(sum, rows, added, removed, passing, output)
}
