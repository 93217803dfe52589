package files

import (
	"io"
	"io/fs"
	"maps"
	"os"
	"slices"
	"sync"
)

// A Watched is a System that can tell which of the files read through it have
// been saved since. It compares what Stat says of each path, so it follows a save by
// renaming, and works on shared folders, which send no notice of a change.
// A file that is written through it is the program's own, and does not count.
type Watched struct {
	System
	mutex sync.Mutex
	read  map[string]*stamp // by absolute path
	own   map[string]bool
}

type stamp struct {
	name string      // as it was first given
	info fs.FileInfo // nil while there is no such file
}

// Watch starts with no file read.
func Watch(under System) *Watched {
	return &Watched{System: under, read: map[string]*stamp{}, own: map[string]bool{}}
}

// Note counts a file as read now, even if it does not exist yet.
func (w *Watched) Note(path string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	if key := Abs(w, path); w.read[key] == nil && !w.own[key] {
		w.read[key] = &stamp{path, w.regularFile(key)}
	}
}

// HasRead reports whether a file is watched.
func (w *Watched) HasRead(path string) bool {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	return w.read[Abs(w, path)] != nil
}

// Changed lists the files that have changed since they were read, or since it last listed them.
func (w *Watched) Changed() (names []string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, key := range slices.Sorted(maps.Keys(w.read)) {
		if file, now := w.read[key], w.regularFile(key); !isUnchanged(file.info, now) {
			names, file.info = append(names, file.name), now
		}
	}
	return names
}

func (w *Watched) regularFile(path string) fs.FileInfo {
	if info, err := w.Stat(path); err == nil && info.Mode().IsRegular() {
		return info
	}
	return nil
}

func isUnchanged(before, now fs.FileInfo) bool {
	if before == nil || now == nil {
		return before == nil && now == nil
	}
	return before.ModTime().Equal(now.ModTime()) && before.Size() == now.Size() && os.SameFile(before, now)
}

func (w *Watched) disregard(paths ...string) {
	w.mutex.Lock()
	defer w.mutex.Unlock()
	for _, path := range paths {
		key := Abs(w, path)
		w.own[key] = true
		delete(w.read, key)
	}
}

// Open implements System.
func (w *Watched) Open(path string) (io.ReadCloser, error) {
	w.Note(path)
	return w.System.Open(path)
}

// Create implements System.
func (w *Watched) Create(path string, flags int) (io.WriteCloser, error) {
	w.disregard(path)
	return w.System.Create(path, flags)
}

// Remove implements System.
func (w *Watched) Remove(path string) error {
	w.disregard(path)
	return w.System.Remove(path)
}

// Rename implements System.
func (w *Watched) Rename(from, to string) error {
	w.disregard(from, to)
	return w.System.Rename(from, to)
}
