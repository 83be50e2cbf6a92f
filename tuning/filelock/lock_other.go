//go:build (!unix && !windows) || aix

package filelock

import (
	"errors"
	"os"
)

var errHeld = errors.New("the file is locked")

func lock(*os.File) error   { return errors.ErrUnsupported }
func unlock(*os.File) error { return errors.ErrUnsupported }
