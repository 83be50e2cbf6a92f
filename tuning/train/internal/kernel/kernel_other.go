//go:build !amd64

package kernel

const accelerated = false

func forwardAVX2(*Row, *float32, []uint16, *Row) float32 { panic("no AVX2") }

func backwardAVX2(*Row, *float32, []uint16, *Row, *Row, float32) { panic("no AVX2") }
