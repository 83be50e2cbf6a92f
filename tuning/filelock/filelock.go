// Package filelock keeps two runs from writing one file. The lock is the system's
// own, so it ends with its process however that ends, and readers are not hindered.
// It is public only for cmd/alea, and is no part of the API.
package filelock

import (
	"errors"
	"fmt"
	"io/fs"
	"os"
)

// File is a file that no other run has open through this package.
type File struct{ *os.File }

// Open creates a file to read and write, or with resume also opens one that exists.
// On a file system without locks it does without.
func Open(path string, resume bool) (*File, error) {
	// Where no claim can be made for another reason, no run has one.
	if release, err := Claim(path); IsBusy(err) {
		return nil, err
	} else if err == nil {
		defer release()
	}
	flags := os.O_RDWR | os.O_CREATE
	if !resume {
		flags |= os.O_EXCL
	}
	file, err := os.OpenFile(path, flags, 0o666)
	if errors.Is(err, fs.ErrExist) {
		return nil, fmt.Errorf("%s exists: go on with --resume, or name another file", path)
	} else if err != nil {
		return nil, err
	}
	if errors.Is(lock(file), errHeld) {
		_ = file.Close()
		return nil, busyError(path)
	}
	return &File{file}, nil
}

// Close gives up the lock and closes the file.
func (f *File) Close() error {
	// To close alone would leave the lock with a child that is just being started.
	_ = unlock(f.File)
	return f.File.Close()
}
