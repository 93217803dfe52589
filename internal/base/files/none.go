package files

import (
	"io"
	"io/fs"
)

// None gives a System that refuses everything.
func None() System { return none{} }

type none struct{}

func (none) Dir() string                                { return "/" }
func (none) Open(path string) (io.ReadCloser, error)    { return nil, refuse("open", path) }
func (none) Stat(path string) (fs.FileInfo, error)      { return nil, refuse("stat", path) }
func (none) Lstat(path string) (fs.FileInfo, error)     { return nil, refuse("lstat", path) }
func (none) ReadDir(path string) ([]fs.DirEntry, error) { return nil, refuse("readdir", path) }
func (none) Mkdir(path string) error                    { return refuse("mkdir", path) }
func (none) Remove(path string) error                   { return refuse("remove", path) }
func (none) Rename(from, _ string) error                { return refuse("rename", from) }

func (none) Create(path string, _ int) (io.WriteCloser, error) {
	return nil, refuse("create", path)
}
