package submission

import (
	"bytes"
	"fmt"
	"hash/fnv"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"time"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/lexer"
)

// Work is a submission's files, in memory. It is an fs.FS with no folders to open.
type Work struct {
	Programs []string // the Scheme files, sorted
	Problems []string // why something was not read; never empty if Programs is
	files    map[string][]byte
	sent     []string // Canvas's files, the oldest first
}

// OfFiles gives the work that some files are, with one as its program.
func OfFiles(files map[string][]byte, program string) *Work {
	return &Work{Programs: []string{program}, files: files}
}

// Digest changes when the files' contents do. Teachers' files of marks hold it, so it must stay as it is.
func (w *Work) Digest() string {
	var sum uint64
	for _, data := range w.files {
		hash := fnv.New64a()
		_, _ = hash.Write(data) // a hash takes anything
		sum += hash.Sum64()
	}
	return fmt.Sprintf("%016x", sum)
}

// Compiled code is many times the size of its text, so programs have caps of their own.
const (
	maxPrograms    = 50
	maxProgramText = maxFileSize
)

func (c *collector) finish() *Work {
	w := c.work
	w.dropCommonFolders()
	names := slices.Sorted(maps.Keys(w.files))
	w.Programs = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !isScheme(name) })
	if len(w.Programs) == 0 {
		w.Programs = slices.DeleteFunc(slices.Clone(names), func(name string) bool { return !w.looksLikeScheme(name) })
	}
	text := 0
	for i, name := range w.Programs {
		if text += len(w.files[name]); i == maxPrograms || text > maxProgramText {
			w.Programs = w.Programs[:i]
			c.problem("%s and later files were not marked: the limit is %d Scheme files, or %s of them", name, maxPrograms, meter.Size(maxProgramText))
			break
		}
	}
	if len(w.Programs) > 0 || len(w.Problems) > 0 {
		return w
	}
	const listed = 3
	switch names = append(names, c.others...); {
	case len(names) == 0:
		c.problem("no Scheme file: there are no files at all")
	case len(names) > listed:
		c.problem("no Scheme file, only %s and %d more", strings.Join(names[:listed], ", "), len(names)-listed)
	default:
		c.problem("no Scheme file, only %s", strings.Join(names, ", "))
	}
	return w
}

// looksLikeScheme finds a program that was saved as sudoku.txt, or with no extension.
func (w *Work) looksLikeScheme(name string) bool {
	file, err := lexer.Decode(name, w.files[name])
	return err == nil && strings.Contains(strings.ToLower(file.Text), "(define")
}

// dropCommonFolders makes a program's relative paths work, however it was wrapped.
func (w *Work) dropCommonFolders() {
	names := slices.Sorted(maps.Keys(w.files))
	if len(names) == 0 {
		return
	}
	common, _ := path.Split(names[0])
	for !strings.HasPrefix(names[len(names)-1], common) {
		common, _ = path.Split(strings.TrimSuffix(common, "/"))
	}
	files := make(map[string][]byte, len(names))
	for name, data := range w.files {
		files[name[len(common):]] = data
	}
	w.files = files
}

// Open implements fs.FS. Failing an exact match it ignores case, as the student's own system may.
func (w *Work) Open(name string) (fs.File, error) {
	if newest := w.newest(name); newest != "" && w.files[name] == nil {
		name = newest
	}
	if _, found := w.files[name]; !found {
		names := slices.Sorted(maps.Keys(w.files))
		i := slices.IndexFunc(names, func(other string) bool { return strings.EqualFold(other, name) })
		if i < 0 {
			return nil, &fs.PathError{Op: "open", Path: name, Err: fs.ErrNotExist}
		}
		name = names[i]
	}
	return memoryFile{bytes.NewReader(w.files[name]), path.Base(name)}, nil
}

// A memoryFile is an fs.File, and its own fs.FileInfo.
type memoryFile struct {
	*bytes.Reader
	name string
}

func (f memoryFile) Stat() (fs.FileInfo, error) { return f, nil }
func (f memoryFile) Name() string               { return f.name }
func (memoryFile) Close() error                 { return nil }
func (memoryFile) Mode() fs.FileMode            { return 0o444 }
func (memoryFile) ModTime() time.Time           { return time.Unix(0, 0) }
func (memoryFile) IsDir() bool                  { return false }
func (memoryFile) Sys() any                     { return nil }
