// Simd writes layer.Forward to standard output as a WebAssembly module, since Go's
// compiler and assembler know no vector instructions there. The module imports
// the engine's memory as engine.memory, and exports forward.
package main

import (
	"encoding/binary"
	"log"
	"os"
	"slices"
	"unsafe"

	"github.com/alea-chess/alea/eval/internal/layer"
)

const (
	vectorBytes = 16
	rowBytes    = 2 * layer.Width
	pairBytes   = 4
	// vectors are a side's neurons. One side at a time stays in registers, of which x86 has 16.
	vectors = rowBytes / vectorBytes
)

// The parameters, as forwardSIMD has them, and then the locals.
const (
	sums = iota
	rows
	picks
	output
	cursor
	listEnd
	row
	total
	neurons // the first of the vectors
)

// Types and instructions, by the names and numbers of the WebAssembly specification.
const (
	i32, v128, noResult = 0x7f, 0x7b, 0x40

	block, loop, end, br, brIf    = 0x02, 0x03, 0x0b, 0x0c, 0x0d
	localGet, localSet, localTee  = 0x20, 0x21, 0x22
	i32Load, i32Load16U           = 0x28, 0x2f
	i32Const, i32Eq               = 0x41, 0x46
	i32Add, i32Mul                = 0x6a, 0x6c
	vectorPrefix                  = 0xfd
	v128Load, v128Store           = 0x00, 0x0b
	v128Const, i32x4ExtractLane   = 0x0c, 0x1b
	i16x8Add, i16x8Sub, i16x8Mul  = 0x8e, 0x91, 0x95
	i16x8MinS, i16x8MaxS          = 0x96, 0x98
	i32x4Add, i32x4DotI16x8Signed = 0xae, 0xba
)

type code []byte

func (c *code) emit(bytes ...byte) { *c = append(*c, bytes...) }

func (c *code) vector(instruction uint64) {
	*c = binary.AppendUvarint(append(*c, vectorPrefix), instruction)
}

// constant pushes a number from 0 to 8191, as two bytes of signed LEB128.
func (c *code) constant(n int) { c.emit(i32Const, byte(n)|0x80, byte(n>>7)) }

func (c *code) splat(lane byte) {
	c.vector(v128Const)
	c.emit(slices.Repeat([]byte{lane, 0}, vectorBytes/2)...)
}

// access loads or stores at an offset, promising the alignment of an int16.
func (c *code) access(instruction uint64, offset int) {
	c.vector(instruction)
	*c = binary.AppendUvarint(append(*c, 1), uint64(offset))
}

// pointTo takes an index from the stack, and sets a local to the address of that element.
func (c *code) pointTo(local, base byte, size int) {
	c.constant(size)
	c.emit(i32Mul, localGet, base, i32Add, localSet, local)
}

// applyRows adds one side's rows of the list at an offset to the neurons, or subtracts them.
func (c *code) applyRows(list uintptr, role int, instruction uint64) {
	c.emit(localGet, picks, localTee, cursor, i32Load, 2)
	*c = binary.AppendUvarint(*c, uint64(list+unsafe.Offsetof(layer.List{}.Count)))
	c.pointTo(listEnd, cursor, pairBytes)
	c.emit(block, noResult, loop, noResult, localGet, cursor, localGet, listEnd, i32Eq, brIf, 1)
	c.emit(localGet, cursor, i32Load16U, 1)
	*c = binary.AppendUvarint(*c, uint64(list+unsafe.Offsetof(layer.List{}.Pairs))+uint64(role)*pairBytes/2)
	c.pointTo(row, rows, rowBytes)
	for i := range byte(vectors) {
		c.emit(localGet, neurons+i, localGet, row)
		c.access(v128Load, int(i)*vectorBytes)
		c.vector(instruction)
		c.emit(localSet, neurons+i)
	}
	c.constant(pairBytes)
	c.emit(localGet, cursor, i32Add, localSet, cursor, br, 0, end, end)
}

// activate adds a vector's neurons to the total: clamped, squared, and weighted by the output weights at an offset.
func (c *code) activate(local byte, offset int) {
	c.emit(localGet, local)
	c.splat(0)
	c.vector(i16x8MaxS)
	c.splat(layer.One)
	c.vector(i16x8MinS)
	c.emit(localTee, local, localGet, output)
	c.access(v128Load, offset)
	c.vector(i16x8Mul)
	c.emit(localGet, local)
	c.vector(i32x4DotI16x8Signed)
	c.emit(localGet, total)
	c.vector(i32x4Add)
	c.emit(localSet, total)
}

func forward() code {
	var p layer.Picks
	c := code{2, total - cursor, i32, 1 + vectors, v128} // two groups of locals
	for role := range 2 {
		for i := range byte(vectors) {
			c.emit(localGet, sums)
			c.access(v128Load, role*rowBytes+int(i)*vectorBytes)
			c.emit(localSet, neurons+i)
		}
		c.applyRows(unsafe.Offsetof(p.Added), role, i16x8Add)
		c.applyRows(unsafe.Offsetof(p.Removed), role, i16x8Sub)
		for i := range byte(vectors) {
			c.emit(localGet, sums, localGet, neurons+i)
			c.access(v128Store, role*rowBytes+int(i)*vectorBytes)
		}
		c.applyRows(unsafe.Offsetof(p.Passing), role, i16x8Add)
		for i := range byte(vectors) {
			c.activate(neurons+i, role*rowBytes+int(i)*vectorBytes)
		}
	}
	for lane := range byte(4) {
		c.emit(localGet, total)
		c.vector(i32x4ExtractLane)
		c.emit(lane)
	}
	c.emit(i32Add, i32Add, i32Add, end)
	return c
}

// sized puts their length before some bytes.
func sized(content []byte) []byte {
	return append(binary.AppendUvarint(nil, uint64(len(content))), content...)
}

// section has one entry.
func section(id byte, entry ...[]byte) []byte {
	return append([]byte{id}, sized(append([]byte{1}, slices.Concat(entry...)...))...)
}

func module() []byte {
	const (
		types, imports, functions, exports, bodies = 1, 2, 3, 7, 10
		functionType, isFunction, isMemory         = 0x60, 0, 2
	)
	return slices.Concat(
		[]byte("\x00asm\x01\x00\x00\x00"),
		section(types, []byte{functionType}, sized(slices.Repeat([]byte{i32}, cursor)), sized([]byte{i32})),
		section(imports, sized([]byte("engine")), sized([]byte("memory")), []byte{isMemory, 0, 0}), // of any size
		section(functions, []byte{0}),
		section(exports, sized([]byte("forward")), []byte{isFunction, 0}),
		section(bodies, sized(forward())),
	)
}

func main() {
	_, err := os.Stdout.Write(module())
	if err != nil {
		log.Fatal(err)
	}
}
