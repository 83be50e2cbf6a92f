//go:build js && hosted

package layer

import "unsafe"

// accelerated is whether Forward runs in assembly.
const accelerated = true

// Forward does what portable does, in the module that the program in simd writes. It does not check the indexes.
func Forward(sum *Row, rows []Row, added, removed, passing []uint16, output *Row) int32 {
	return forwardSIMD(unsafe.Pointer(sum), unsafe.Pointer(&rows[0]), unsafe.Pointer(output),
		unsafe.SliceData(added), int32(len(added)), unsafe.SliceData(removed), int32(len(removed)), unsafe.SliceData(passing), int32(len(passing)))
}

//go:wasmimport layer forward
//go:noescape
func forwardSIMD(sum, rows, output unsafe.Pointer, added *uint16, addedCount int32, removed *uint16, removedCount int32, passing *uint16, passingCount int32) int32
