package marking

import (
	"context"
	"errors"
	"io/fs"
	"maps"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/base/english"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/lang/core"
)

// A teacherFolder remembers which of its files were opened.
type teacherFolder struct {
	files       fs.FS
	lock        sync.Mutex
	all, recent map[string]bool
}

func (t *teacherFolder) Open(name string) (fs.File, error) {
	f, err := t.files.Open(name)
	if err != nil {
		return nil, err
	}
	if info, err := f.Stat(); err == nil && !info.IsDir() {
		t.lock.Lock()
		defer t.lock.Unlock()
		t.all[name], t.recent[name] = true, true
	}
	return f, nil
}

// listen and heard are for opening a rubric, which one goroutine does.
func (t *teacherFolder) listen()         { clear(t.recent) }
func (t *teacherFolder) heard() []string { return slices.Sorted(maps.Keys(t.recent)) }

// Needs lists the teacher's files that marking reads, but for the rubric.
func (m *Marker) Needs() []string {
	m.teacher.lock.Lock()
	defer m.teacher.lock.Unlock()
	return slices.Sorted(maps.Keys(m.teacher.all))
}

// locate gives the path in the teacher's folder of a file that the rubric names.
func (m *Marker) locate(name string) string { return path.Join(path.Dir(m.rubricPath), name) }

// A desk is the files that a program can read: its own, and some of the teacher's,
// which are found by their names alone.
type desk struct {
	own, teacher fs.FS
	main         string   // is always the program's own
	handouts     []string // stand in place of its own
	spares       []string // stand in for those that it lacks
}

// deskOf gives the files for a program during a check, which may be nil.
func (m *Marker) deskOf(from origin, c *check) *desk {
	d := &desk{own: from.files, teacher: m.teacher, main: from.path, handouts: m.handouts, spares: m.spares}
	if c == nil {
		return d
	}
	for _, name := range c.files {
		if strings.Contains(m.rubric.File.Text, path.Base(name)) {
			d.handouts = append(slices.Clip(d.handouts), name)
		} else {
			d.spares = append(slices.Clip(d.spares), name)
		}
	}
	return d
}

func (d *desk) Open(name string) (fs.File, error) {
	if handout := d.handout(name); handout != "" {
		return d.teacher.Open(handout)
	}
	f, err := d.own.Open(name)
	if spare := sameFile(d.spares, name); spare != "" && errors.Is(err, fs.ErrNotExist) {
		return d.teacher.Open(spare)
	}
	return f, err
}

// handout gives the teacher's file that a name stands for, or "".
func (d *desk) handout(name string) string {
	if name == d.main {
		return ""
	}
	return sameFile(d.handouts, name)
}

func sameFile(paths []string, name string) (found string) {
	for _, other := range paths {
		if other == name || found == "" && strings.EqualFold(path.Base(other), path.Base(name)) {
			found = other
		}
	}
	return found
}

func (m *Marker) openFiles(context.Context) error {
	if starter := m.rubric.Starter; starter.Name != "" {
		file, err := newSitting(m.teacher).Open(m.locate(starter.Name))
		if err != nil {
			return cannotOpen("starter", starter, err)
		}
		m.starter = file.Text
	}
	for _, file := range m.rubric.Files {
		name := m.locate(file.Name)
		if _, err := fs.Stat(m.teacher, name); err != nil {
			return cannotOpen("file", file, err)
		}
		if name == m.rubricPath || name == m.locate(m.rubric.Reference.Name) {
			return source.Errorf(file.At, "every submission could read %s, so it can't be handed out", file.Name)
		}
		m.handouts = append(m.handouts, name)
	}
	return nil
}

// shareable picks the files that a submission may read, of those that the teacher's code has read.
// That is none if the rubric lists its files, and never one that holds an answer.
func (m *Marker) shareable(names []string) []string {
	return slices.DeleteFunc(names, func(name string) bool {
		return m.rubric.Files != nil || name == m.rubricPath || slices.Contains(m.handouts, name) || m.reference != nil && m.reference.answersIn(name)
	})
}

func (p *program) answersIn(file string) bool {
	answers := slices.Collect(maps.Values(p.bindings))
	return file == p.path || slices.ContainsFunc(p.steps, func(s *step) bool {
		at := s.node.Place().Span
		return at.Known() && path.Base(at.File.Name) == path.Base(file) && slices.ContainsFunc(answers, s.isDefinitionOf)
	})
}

// warnOfSpares tells the teacher what students can read, though the rubric does not say so.
func (m *Marker) warnOfSpares() {
	if len(m.spares) > 0 {
		m.warn(m.rubric.Reference.At, `list what you handed out in (files "FILE" ...), which may be empty`,
			"the reference reads %s, so submissions can too", english.Series(m.spares, "and"))
	}
}

func isHandout(space core.Space) bool { return strings.HasPrefix(string(space), string(handoutSpace)) }
