//go:build js

package main

import (
	"errors"
	"io"
	"io/fs"
	"os"
	"path"
	"slices"
	"testing/fstest"

	"github.com/shido-scheme/shido/internal/base/files"
)

// largestFile is more than a browser will store.
const largestFile = 16 << 20

var errFull = errors.New("a file in the browser holds at most 16 MB")

// A folder is a copy of the files that the page stores. Nothing preempts a
// goroutine under wasm, so it needs no lock.
type folder struct {
	files.System
	entries fstest.MapFS
	changed func(name string, content []byte) // by a program; nil content means removed
}

func newFolder(changed func(string, []byte)) *folder {
	entries := fstest.MapFS{}
	return &folder{files.ReadOnly(entries), entries, changed}
}

func nameOf(given string) string { return path.Clean("/" + given)[1:] }

// Put takes in a change that the page has made.
func (f *folder) Put(name string, content []byte) {
	if delete(f.entries, name); content != nil {
		f.entries[name] = &fstest.MapFile{Data: content}
	}
}

// makeRoom checks that something new can go at a path.
func (f *folder) makeRoom(given string) error {
	if _, err := f.Stat(given); err == nil {
		return &fs.PathError{Op: "create", Path: given, Err: fs.ErrExist}
	} else if !errors.Is(err, fs.ErrNotExist) {
		return err
	}
	_, err := f.ReadDir(path.Dir(given))
	return err
}

func (f *folder) Create(given string, flags int) (io.WriteCloser, error) {
	w := &writer{folder: f, name: nameOf(given)}
	old := f.entries[w.name]
	switch {
	case old == nil && flags&os.O_CREATE == 0:
		return nil, &fs.PathError{Op: "open", Path: given, Err: fs.ErrNotExist}
	case old == nil || old.Mode.IsDir() || flags&os.O_EXCL != 0:
		if err := f.makeRoom(given); err != nil {
			return nil, err
		}
	case flags&os.O_TRUNC == 0:
		w.Data = slices.Clone(old.Data)
	}
	if flags&os.O_APPEND != 0 {
		w.at = len(w.Data)
	}
	f.entries[w.name] = &w.MapFile
	return w, nil
}

func (f *folder) Mkdir(given string) error {
	err := f.makeRoom(given)
	if err == nil {
		f.entries[nameOf(given)] = &fstest.MapFile{Mode: fs.ModeDir}
	}
	return err
}

func (f *folder) Remove(given string) error {
	if _, err := f.Stat(given); err != nil {
		return err
	}
	if inside, _ := f.ReadDir(given); len(inside) > 0 {
		return &fs.PathError{Op: "remove", Path: given, Err: errors.New("directory not empty")}
	}
	f.change(nameOf(given), nil)
	return nil
}

func (f *folder) Rename(from, to string) error {
	info, err := f.Stat(from)
	if err == nil && info.IsDir() {
		err = &fs.PathError{Op: "rename", Path: from, Err: errors.ErrUnsupported}
	}
	if err == nil && nameOf(from) != nameOf(to) {
		f.change(nameOf(to), append([]byte{}, f.entries[nameOf(from)].Data...))
		f.change(nameOf(from), nil)
	}
	return err
}

func (f *folder) change(name string, content []byte) {
	f.Put(name, content)
	f.changed(name, content)
}

type writer struct {
	fstest.MapFile
	folder *folder
	name   string
	at     int
}

func (w *writer) Write(data []byte) (int, error) {
	if w.at+len(data) > largestFile {
		return 0, errFull
	}
	w.Data = append(w.Data, data[copy(w.Data[w.at:], data):]...)
	w.at += len(data)
	return len(data), nil
}

func (w *writer) Close() error {
	w.folder.changed(w.name, append([]byte{}, w.Data...))
	return nil
}
