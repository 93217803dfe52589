package files

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/order"
)

// Writable lays a real folder over base, which comes from ReadOnly or None.
// The program sees the files of both under "/", and whatever it writes goes
// into the folder. The two may be the same place on disk.
func Writable(base System, folder string) (System, error) {
	w := writable{base: base, folder: folder}
	if _, err := w.Stat("."); err != nil {
		return nil, err
	}
	return w, nil
}

type writable struct {
	base   System
	folder string
}

// inFolder does one operation inside the folder. It opens the root each time,
// so that an interpreter has nothing to close.
func inFolder[T any](w writable, path string, operation func(root *os.Root, name string) (T, error)) (T, error) {
	var nothing T
	name, err := inside(path)
	if err != nil {
		return nothing, err
	}
	root, err := os.OpenRoot(w.folder)
	if err != nil {
		return nothing, err
	}
	defer root.Close()
	return operation(root, name)
}

// inEither looks in the folder, and then in the base.
func inEither[T any](w writable, path string, above func(*os.Root, string) (T, error), below func(string) (T, error)) (T, error) {
	result, err := inFolder(w, path, above)
	if errors.Is(err, fs.ErrNotExist) && path != "." {
		if result, err := below(path); err == nil {
			return result, nil
		}
	}
	return result, err
}

// change is inFolder for an operation with no result.
func (w writable) change(path string, operation func(root *os.Root, name string) error) error {
	_, err := inFolder(w, path, func(root *os.Root, name string) (struct{}, error) {
		return struct{}{}, operation(root, name)
	})
	return err
}

func (w writable) Dir() string { return "/" }

func (w writable) Open(path string) (io.ReadCloser, error) {
	open := func(root *os.Root, name string) (io.ReadCloser, error) { return root.Open(name) }
	return inEither(w, path, open, w.base.Open)
}

func (w writable) Stat(path string) (fs.FileInfo, error) {
	return inEither(w, path, (*os.Root).Stat, w.base.Stat)
}

func (w writable) Lstat(path string) (fs.FileInfo, error) {
	return inEither(w, path, (*os.Root).Lstat, w.base.Lstat)
}

func (w writable) ReadDir(path string) ([]fs.DirEntry, error) {
	above, err := inFolder(w, path, func(root *os.Root, name string) ([]fs.DirEntry, error) {
		return fs.ReadDir(root.FS(), name)
	})
	below, errBelow := w.base.ReadDir(path)
	if err != nil && errBelow != nil {
		return nil, err
	}
	entries := slices.Concat(above, below)
	order.Sort(entries, func(a, b fs.DirEntry) int { return strings.Compare(a.Name(), b.Name()) })
	return slices.CompactFunc(entries, func(a, b fs.DirEntry) bool { return a.Name() == b.Name() }), nil
}

func (w writable) Create(path string, flags int) (io.WriteCloser, error) {
	return inFolder(w, path, func(root *os.Root, name string) (io.WriteCloser, error) {
		if w.onlyInBase(root, name) {
			switch {
			case flags&os.O_EXCL != 0:
				return nil, &fs.PathError{Op: "create", Path: path, Err: fs.ErrExist}
			case flags&os.O_TRUNC == 0:
				// A new file would hide the contents that the program means to keep.
				return nil, refuse("create", path)
			}
			flags |= os.O_CREATE
		}
		if err := w.mirrorParent(root, name); err != nil {
			return nil, err
		}
		return root.OpenFile(name, flags, fileMode)
	})
}

func (w writable) Mkdir(path string) error {
	return w.change(path, func(root *os.Root, name string) error {
		if w.onlyInBase(root, name) {
			return &fs.PathError{Op: "mkdir", Path: path, Err: fs.ErrExist}
		}
		if err := w.mirrorParent(root, name); err != nil {
			return err
		}
		return root.Mkdir(name, folderMode)
	})
}

func (w writable) Remove(path string) error {
	return w.change(path, func(root *os.Root, name string) error {
		if name == "." || w.onlyInBase(root, name) {
			return refuse("remove", path)
		}
		return root.Remove(name)
	})
}

func (w writable) Rename(from, to string) error {
	target, err := inside(to)
	if err != nil {
		return err
	}
	return w.change(from, func(root *os.Root, name string) error {
		if w.onlyInBase(root, name) {
			return refuse("rename", from)
		}
		if err := w.mirrorParent(root, target); err != nil {
			return err
		}
		return root.Rename(name, target)
	})
}

func (w writable) onlyInBase(root *os.Root, name string) bool {
	if _, err := root.Lstat(name); err == nil {
		return false
	}
	_, err := w.base.Lstat(name)
	return err == nil
}

// mirrorParent makes the parent of name in the folder, if the base has it.
func (w writable) mirrorParent(root *os.Root, name string) error {
	parent := path.Dir(name)
	if info, err := w.base.Stat(parent); err == nil && info.IsDir() {
		return root.MkdirAll(parent, folderMode)
	}
	return nil
}
