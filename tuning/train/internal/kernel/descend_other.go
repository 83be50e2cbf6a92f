//go:build !amd64

package kernel

func (*Step) descendQuickly(_, _, _, _ []float32) (done int) { return 0 }
