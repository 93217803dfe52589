package submission

import (
	"archive/zip"
	"bytes"
	"cmp"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/unicode/norm"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/meter"
)

// An entry is a file on disk or in a zip.
type entry struct {
	name   string // with slashes, from the submission's top
	kind   fs.FileMode
	size   int64
	locked bool
	open   func() (io.ReadCloser, error)
}

func diskEntry(location, name string, kind fs.FileMode) entry {
	e := entry{name: name, kind: kind, open: func() (io.ReadCloser, error) { return os.Open(location) }}
	if info, err := os.Stat(location); err == nil {
		e.size = info.Size()
	}
	return e
}

func zipEntries(archive *zip.Reader) []entry {
	const encrypted = 1
	var entries []entry
	for _, f := range archive.File {
		name := f.Name
		if !utf8.ValidString(name) {
			name, _ = charmap.CodePage850.NewDecoder().String(name) // it has the accented letters of CP437, and more for its boxes
		}
		name = strings.TrimPrefix(strings.ReplaceAll(name, `\`, "/"), "./")
		if name == "" || isLitter(name) {
			continue
		}
		e := entry{name, f.Mode().Type(), int64(min(f.UncompressedSize64, 1<<62)), f.Flags&encrypted != 0, f.Open}
		if strings.HasSuffix(name, "/") {
			e.kind = fs.ModeDir
		}
		entries = append(entries, e)
	}
	return entries
}

// A collector gathers one submission's files, within the caps.
type collector struct {
	work    *Work
	others  []string // the files that are too large to be a program
	prefix  string   // that a course system put before the names of files
	room    int64
	count   int
	stopped bool
}

func (c *collector) problem(format string, args ...any) {
	const enough = 5
	if len(c.work.Problems) < enough {
		c.work.Problems = append(c.work.Problems, fmt.Sprintf(format, args...))
	}
}

func (c *collector) folder(location string) {
	top := location + string(filepath.Separator) // so that a link named on the command line is followed
	_ = filepath.WalkDir(top, func(found string, d fs.DirEntry, err error) error {
		name, _ := filepath.Rel(location, found)
		name = filepath.ToSlash(name)
		switch {
		case err != nil:
			c.problem("%s can't be read: %s", name, reason(err))
		case c.stopped:
			return fs.SkipAll
		case !isLitter(name):
			c.file(diskEntry(found, name, d.Type()), 0)
		case d.IsDir():
			return fs.SkipDir
		}
		return nil
	})
}

func (c *collector) entries(entries []entry, nesting int) {
	for _, e := range entries {
		c.file(e, nesting)
	}
}

func (c *collector) file(e entry, nesting int) {
	if c.stopped || e.kind.IsDir() {
		return
	}
	if nesting == 0 {
		e.name = cmp.Or(strings.TrimPrefix(e.name, c.prefix), "text.html")
	}
	switch c.count++; {
	case c.count > maxEntries:
		c.stopped = true
		c.problem("there are more than %s files, and the rest were not read", english.Number(maxEntries))
	case path.IsAbs(e.name) || slices.Contains(strings.Split(e.name, "/"), ".."):
		c.problem("%s was not read: its path leads out of the submission", e.name)
	case e.kind&fs.ModeSymlink != 0:
		c.problem("%s is a link, and links are not followed", e.name)
	case !e.kind.IsRegular():
		c.problem("%s is not an ordinary file", e.name)
	case e.locked:
		c.problem("%s is locked with a password", e.name)
	case isZip(e.name):
		c.zip(e, nesting+1)
	case e.size > maxFileSize && !isScheme(e.name):
		c.others = append(c.others, fmt.Sprintf("%s (over %s)", e.name, meter.Size(maxFileSize)))
	default:
		if data, ok := c.read(e, maxFileSize); ok && c.prefix != "" && (e.name == "text.html" || e.name == "onlinetext.html") {
			c.work.files["typed text"] = typedText(data)
		} else if ok {
			c.work.files[norm.NFC.String(path.Clean(e.name))] = data
		}
	}
}

// read trusts no stated size: it stops at the cap whatever the entry says.
func (c *collector) read(e entry, limit int64) (data []byte, ok bool) {
	if e.size > limit {
		c.problem("%s is too large: it has %s, and the limit is %s", e.name, meter.Size(e.size), meter.Size(limit))
		return nil, false
	}
	if c.room -= e.size; c.room < 0 {
		c.stopped = true
		c.problem("it is too large: it unpacks to more than %s", meter.Size(maxTotalSize))
		return nil, false
	}
	r, err := e.open()
	if err == nil {
		defer r.Close()
		buffer := bytes.NewBuffer(make([]byte, 0, e.size+bytes.MinRead))
		_, err = buffer.ReadFrom(io.LimitReader(r, e.size+1))
		data = buffer.Bytes()
	}
	if err != nil {
		c.problem("%s can't be read: %s", e.name, reason(err))
	}
	return data, err == nil
}

// zip reads a zip as a folder of the same name.
func (c *collector) zip(e entry, nesting int) {
	if nesting > maxNesting {
		c.problem("%s was not read: zips are nested more than %d deep", path.Base(e.name), maxNesting)
		return
	}
	data, ok := c.read(e, maxTotalSize)
	if !ok {
		return
	}
	archive, err := zip.NewReader(bytes.NewReader(data), int64(len(data)))
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		c.problem("%s is corrupt, or is not a zip", e.name)
		return
	}
	entries := zipEntries(archive)
	for i := range entries {
		entries[i].name = e.name + "/" + entries[i].name
	}
	c.entries(entries, nesting)
}

func reason(err error) string {
	if pathError := new(fs.PathError); errors.As(err, &pathError) {
		return pathError.Err.Error()
	}
	if errors.Is(err, zip.ErrAlgorithm) {
		return "its zip uses an unusual kind of compression"
	}
	return "its zip is corrupt"
}
