package files

import (
	"io"
	"io/fs"
	"os"
)

// The modes of new files and folders, before the umask.
const (
	fileMode   = 0o666
	folderMode = 0o777
)

// Local gives the real file system, seen from the process's working directory.
func Local() System { return local{} }

type local struct{}

func (local) Dir() string {
	dir, err := os.Getwd()
	if err != nil {
		return "."
	}
	return dir
}

func (local) Open(path string) (io.ReadCloser, error)    { return os.Open(path) }
func (local) Stat(path string) (fs.FileInfo, error)      { return os.Stat(path) }
func (local) Lstat(path string) (fs.FileInfo, error)     { return os.Lstat(path) }
func (local) ReadDir(path string) ([]fs.DirEntry, error) { return os.ReadDir(path) }
func (local) Mkdir(path string) error                    { return os.Mkdir(path, folderMode) }
func (local) Remove(path string) error                   { return os.Remove(path) }
func (local) Rename(from, to string) error               { return os.Rename(from, to) }

func (local) Create(path string, flags int) (io.WriteCloser, error) {
	return os.OpenFile(path, flags, fileMode)
}

// TempDir gives the folder for a program's temporary files. A sandbox keeps them at its root.
func TempDir(system System) string {
	switch system := system.(type) {
	case local:
		return os.TempDir()
	case *Watched:
		return TempDir(system.System)
	}
	return system.Dir()
}
