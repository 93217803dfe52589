// Package files is a program's only way to a file system.
package files

import (
	"io"
	"io/fs"
)

// A System is the files that a program may use. Paths are as the program wrote
// them; a relative one starts from Dir. What is not granted fails with
// fs.ErrPermission.
type System interface {
	Dir() string
	Open(path string) (io.ReadCloser, error)
	Stat(path string) (fs.FileInfo, error)
	ReadDir(path string) ([]fs.DirEntry, error)

	// Create opens a file for writing, with flags as for os.OpenFile.
	Create(path string, flags int) (io.WriteCloser, error)
	Mkdir(path string) error
	Remove(path string) error
	Rename(from, to string) error
}
