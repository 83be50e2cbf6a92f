//go:build !amd64

package eval

import "github.com/alea-chess/alea/movegen"

func (v *survey) take(e *classical, s *movegen.State) int32 { return v.takePortable(e, s) }
