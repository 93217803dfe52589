// Package submission finds what a class handed in, in files, folders and zips.
// It writes nothing to disk, and reads a submission only when asked for it.
package submission

import (
	"fmt"
	"io/fs"
	"path"
	"slices"
	"strings"
	"time"

	"golang.org/x/text/unicode/norm"
)

// The caps on one submission.
const (
	maxFileSize  = 1 << 20  // a program or a data file
	maxTotalSize = 32 << 20 // all that is read, zips included
	maxEntries   = 1000
	maxNesting   = 3 // zips inside zips
)

// An Owner says whose a submission is.
type Owner struct {
	Name   string // distinct within the class
	Person string // the same, but perhaps shared by two
	Entry  string // the name of its file or folder, less an extension

	// The rest come from a course system's download.
	System   System
	ID       string
	Attempts int       // 0 if it is not known
	Time     time.Time // on the system's clock; may be zero
	Late     bool
}

// Key is a name that stays the same when others join the class.
func (o Owner) Key() string {
	if o.ID == "" {
		return o.Name
	}
	return o.Person + " (" + o.ID + ")"
}

// A Submission is one student's work, not yet read.
type Submission struct {
	Owner
	fileName string
	origin   string // its path, for when two have one name
	collect  func(*collector)
}

// Read reads the work into memory. What can't be read is among its Problems.
func (s Submission) Read() *Work {
	c := &collector{work: &Work{files: map[string][]byte{}}, room: maxTotalSize}
	s.collect(c)
	return c.finish()
}

// A Class is the submissions under some paths, sorted by name.
type Class struct {
	Submissions []Submission
	System      System // that it was downloaded from, or ""
	open        []fs.File
}

// Close closes the zips that the submissions are read from.
func (c *Class) Close() {
	for _, f := range c.open {
		f.Close()
	}
}

func (c *Class) add(entry, origin string, isFolder bool, collect func(*collector)) {
	name := norm.NFC.String(strings.ToValidUTF8(entry, "\uFFFD"))
	fileName, extension := name, path.Ext(name)
	handedIn := []string{".zip", ".txt", ".pdf", ".doc", ".docx", ".rtf"}
	if !isFolder && name != extension && (isScheme(name) || slices.Contains(handedIn, strings.ToLower(extension))) {
		name = strings.TrimSuffix(name, extension)
	}
	c.Submissions = append(c.Submissions, Submission{Owner{Name: name, Person: name, Entry: name}, fileName, origin, collect})
}

// sort also makes the names distinct: by the system's id or the whole entry's name
// if that is enough, then by its path, then by a number.
func (c *Class) sort() {
	for _, longer := range []func(i int, s Submission) string{
		func(_ int, s Submission) string { return s.Key() },
		func(_ int, s Submission) string { return path.Base(s.origin) },
		func(_ int, s Submission) string { return s.origin },
		func(i int, s Submission) string { return fmt.Sprintf("%s (%d)", s.origin, i+1) },
	} {
		count := map[string]int{}
		for _, s := range c.Submissions {
			count[s.Name]++
		}
		for i, s := range c.Submissions {
			if count[s.Name] > 1 {
				c.Submissions[i].Name = longer(i, s)
			}
		}
	}
	slices.SortFunc(c.Submissions, func(a, b Submission) int { return strings.Compare(a.Name, b.Name) })
}

func isScheme(name string) bool {
	return slices.Contains([]string{".scm", ".rkt", ".ss", ".rktl", ".sch", ".scheme"}, strings.ToLower(path.Ext(name)))
}

func isZip(name string) bool { return strings.EqualFold(path.Ext(name), ".zip") }

// isLitter reports whether a path leads through something that a system or an editor left behind.
func isLitter(name string) bool {
	for part := range strings.SplitSeq(name, "/") {
		switch lower := strings.ToLower(part); {
		case part == "." || part == "..":
		case lower == "__macosx" || lower == "compiled" || lower == "thumbs.db" || lower == "desktop.ini",
			strings.HasPrefix(part, "._") || strings.HasPrefix(part, ".#"),
			strings.HasPrefix(part, ".") && !isScheme(part),
			strings.HasPrefix(part, "#") && strings.HasSuffix(part, "#"),
			strings.HasSuffix(part, "~") || strings.HasSuffix(lower, ".bak"):
			return true
		}
	}
	return false
}
