// Package files is a program's only way to a file system.
package files

import (
	"io"
	"io/fs"
	"os"
	"path/filepath"
)

// A System is the files that a program may use. Paths are as the program wrote
// them; a relative one starts from Dir. What is not granted fails with
// ErrNotGranted, which is an fs.ErrPermission.
type System interface {
	Dir() string
	Open(path string) (io.ReadCloser, error)
	Stat(path string) (fs.FileInfo, error)
	// Lstat is Stat, but describes a symbolic link rather than its target.
	Lstat(path string) (fs.FileInfo, error)
	// ReadDir gives the entries sorted by name.
	ReadDir(path string) ([]fs.DirEntry, error)

	// Create opens a file for writing, with flags as for os.OpenFile.
	Create(path string, flags int) (io.WriteCloser, error)
	Mkdir(path string) error
	Remove(path string) error
	Rename(from, to string) error
}

// ErrNotGranted is the refusal of a System, as against one of the operating system's.
var ErrNotGranted error = notGranted{}

type notGranted struct{}

func (notGranted) Error() string { return "access is not granted to this program" }
func (notGranted) Unwrap() error { return fs.ErrPermission }

func refuse(operation, path string) error {
	return &fs.PathError{Op: operation, Path: path, Err: ErrNotGranted}
}

// IsAbs reports whether a path starts from a root. Unlike filepath.IsAbs it
// holds for "/" on Windows too, since that is the root of every sandbox.
func IsAbs(path string) bool {
	return filepath.IsAbs(path) || path != "" && os.IsPathSeparator(path[0])
}
