package layer

import "testing"

func TestAVX2EqualsItsTwinWhereAVX512Runs(t *testing.T) {
	if !wide {
		t.Skip("this processor runs no AVX-512")
	}
	wide = false
	defer func() { wide = true }()
	TestAssemblyEqualsItsTwin(t)
}
