package files

import (
	"io"
	"path/filepath"
	"strings"
)

// Overlay reads some texts in place of the files at their paths, which need not exist: an editor's unsaved files, say.
func Overlay(under System, texts map[string]string) System {
	o := overlay{under, map[string]string{}}
	for path, text := range texts {
		o.texts[Abs(under, path)] = text
	}
	return o
}

type overlay struct {
	System
	texts map[string]string
}

func (o overlay) Open(path string) (io.ReadCloser, error) {
	if text, found := o.texts[Abs(o, path)]; found {
		return io.NopCloser(strings.NewReader(text)), nil
	}
	return o.System.Open(path)
}

// Abs gives the same path for every spelling of it.
func Abs(system System, path string) string {
	if !IsAbs(path) {
		path = filepath.Join(system.Dir(), path)
	}
	return filepath.Clean(path)
}
