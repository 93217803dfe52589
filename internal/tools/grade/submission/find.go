package submission

import (
	"archive/zip"
	"errors"
	"io/fs"
	"os"
	"path"
	"path/filepath"
	"strings"
)

// A Grouping says what makes one submission. A path that is a file always does.
type Grouping uint8

// The groupings.
const (
	ByStudent Grouping = iota // as ByEntry, but a course system's entries for one student are joined
	ByEntry                   // each file, folder or zip directly inside a path
	ByPath
)

// Find lists the submissions under the paths. The error is an *fs.PathError.
func Find(paths []string, grouping Grouping) (*Class, error) {
	class := new(Class)
	for _, given := range paths {
		if err := class.find(given, grouping == ByPath); err != nil {
			class.Close()
			return nil, err
		}
	}
	if grouping == ByStudent {
		class.recognize()
	}
	class.sort()
	return class, nil
}

func (c *Class) find(given string, single bool) error {
	info, err := os.Stat(given)
	if err != nil {
		return err
	}
	switch {
	case info.IsDir() && !single:
		return c.findInFolder(given)
	case isZip(given) && !single && c.findInZip(given, info.Size()):
		return nil
	}
	whole, err := filepath.Abs(given)
	c.addFromDisk(given, filepath.Base(whole), info.Mode().Type())
	return err
}

func (c *Class) findInFolder(folder string) error {
	entries, err := os.ReadDir(folder)
	for _, entry := range entries {
		if !isLitter(entry.Name()) {
			c.addFromDisk(filepath.Join(folder, entry.Name()), entry.Name(), entry.Type())
		}
	}
	return err
}

func (c *Class) addFromDisk(location, name string, kind fs.FileMode) {
	c.add(name, filepath.ToSlash(location), kind.IsDir(), func(into *collector) {
		if kind.IsDir() {
			into.folder(location)
		} else {
			into.file(diskEntry(location, name, kind), 0)
		}
	})
}

// findInZip reports whether the zip opens. One that does not is a submission with a problem.
func (c *Class) findInZip(location string, size int64) bool {
	f, err := os.Open(location)
	if err != nil {
		return false
	}
	c.open = append(c.open, f)
	archive, err := zip.NewReader(f, size)
	if err != nil && !errors.Is(err, zip.ErrInsecurePath) {
		return false
	}
	entries := zipEntries(archive)
	unwrap(entries, strings.TrimSuffix(filepath.Base(location), filepath.Ext(location)))
	var owners []string
	owned, isFolder := map[string][]entry{}, map[string]bool{}
	for _, e := range entries {
		owner, rest, inFolder := strings.Cut(e.name, "/")
		switch {
		case e.name == "":
			continue
		case owner == ".." || owner == "":
			owner = path.Base(e.name)
		case inFolder:
			e.name, isFolder[owner] = rest, true
		}
		if owned[owner] == nil {
			owners = append(owners, owner)
		}
		owned[owner] = append(owned[owner], e)
	}
	for _, owner := range owners {
		c.add(owner, filepath.ToSlash(location)+"/"+owner, isFolder[owner], func(into *collector) { into.entries(owned[owner], 0) })
	}
	return true
}

// unwrap takes off the folder that zipping a whole class puts around it. That
// folder has the zip's name, or else holds more than one student's folder or zip.
func unwrap(entries []entry, zipName string) {
	wrapper, students := "", map[string]bool{}
	for _, e := range entries {
		top, rest, inFolder := strings.Cut(e.name, "/")
		if !inFolder || top == "" || top == ".." || wrapper != "" && top != wrapper {
			return
		}
		wrapper = top
		if student, _, hasFolder := strings.Cut(rest, "/"); hasFolder || isZip(student) {
			students[student] = true
		}
	}
	if wrapper != zipName && len(students) < 2 {
		return
	}
	for i := range entries {
		entries[i].name = entries[i].name[len(wrapper)+1:]
	}
}
