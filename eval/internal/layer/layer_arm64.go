package layer

// accelerated is whether Forward runs in assembly. Every arm64 has NEON.
const accelerated = true

// Forward does what portable does, as fast as the processor allows. It does not check the indexes.
func Forward(sum *Row, rows []Row, added, removed, passing []uint16, output *Row) int32 {
	return forwardNEON(sum, &rows[0], added, removed, passing, output)
}

//go:noescape
func forwardNEON(sum, rows *Row, added, removed, passing []uint16, output *Row) int32
