package filelock

import (
	"errors"
	"fmt"
	"os"
	"path/filepath"
)

// busyError says that another run has the file of this name.
type busyError string

func (e busyError) Error() string {
	return fmt.Sprintf("%s is being written by another run: stop that one first, or name another file", string(e))
}

// IsBusy reports whether an error of Claim is another run's doing.
func IsBusy(err error) bool {
	_, busy := errors.AsType[busyError](err)
	return busy
}

// Claim reserves the name of a file that is to be put in place later, by renaming.
// The lock is on a hidden file beside it, which release removes. One that a killed run has left is taken over.
func Claim(path string) (release func(), err error) {
	target := path
	if resolved, err := filepath.EvalSymlinks(path); err == nil {
		target = resolved
	}
	name := filepath.Join(filepath.Dir(target), "."+filepath.Base(target)+".lock")
	for {
		file, err := os.OpenFile(name, os.O_RDWR|os.O_CREATE, 0o666)
		if err != nil {
			return nil, err
		}
		claim := &File{file}
		if errors.Is(lock(file), errHeld) {
			_ = file.Close()
			return nil, busyError(path)
		}
		if claim.isGone() { // its last holder removed it just before the lock was free
			_ = claim.Close()
			continue
		}
		if isOpenElsewhere(target) {
			claim.remove()
			return nil, busyError(path)
		}
		return claim.remove, nil
	}
}

func (f *File) isGone() bool {
	own, err := f.Stat()
	if err != nil {
		return false
	}
	named, err := os.Stat(f.Name())
	return errors.Is(err, os.ErrNotExist) || (err == nil && !os.SameFile(own, named))
}

// remove comes before the lock is given up, except on Windows, which removes no file that anyone has open.
func (f *File) remove() {
	err := os.Remove(f.Name())
	_ = f.Close()
	if err != nil {
		_ = os.Remove(f.Name())
	}
}

// isOpenElsewhere reports whether a run has a file from Open.
func isOpenElsewhere(path string) bool {
	if info, err := os.Stat(path); err != nil || !info.Mode().IsRegular() {
		return false
	}
	file, err := os.Open(path)
	if err != nil {
		return false
	}
	defer func() { _ = (&File{file}).Close() }()
	return errors.Is(lock(file), errHeld)
}
