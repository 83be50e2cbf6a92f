package layer

import "golang.org/x/sys/cpu"

// accelerated is whether Forward runs in assembly.
var accelerated = cpu.X86.HasAVX2

// wide leaves out the processors before VBMI2, which lower their clock for AVX-512.
var wide = accelerated && cpu.X86.HasAVX512BW && cpu.X86.HasAVX512VBMI2

// Forward does what portable does, as fast as the processor allows. It does not check the indexes.
func Forward(sum *Row, rows []Row, added, removed, passing []uint16, output *Row) int32 {
	if wide {
		return forwardAVX512(sum, &rows[0], added, removed, passing, output)
	}
	if accelerated {
		return forwardAVX2(sum, &rows[0], added, removed, passing, output)
	}
	return portable(sum, rows, added, removed, passing, output)
}

//go:noescape
func forwardAVX2(sum, rows *Row, added, removed, passing []uint16, output *Row) int32

//go:noescape
func forwardAVX512(sum, rows *Row, added, removed, passing []uint16, output *Row) int32
