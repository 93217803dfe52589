package submission

import (
	"cmp"
	"maps"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"sync"
	"time"
)

// A System is a course system, whose bulk download has a layout of its own.
type System string

// The systems.
const (
	Brightspace System = "Brightspace"
	Canvas      System = "Canvas"
	Moodle      System = "Moodle"
)

// A piece is one entry of a download: an attempt, a file or a kind of content.
type piece struct {
	Submission
	prefix string // what the system put before a file's own name
	order  int64  // among one student's pieces; 0 if it is not known
}

// A layout reads the names of one system's entries. Each pattern has the groups
// name and id, and prefix for all that is not the file's own name.
type layout struct {
	system  System
	pattern *regexp.Regexp
}

var layouts = sync.OnceValue(func() []layout {
	return []layout{
		{Brightspace, regexp.MustCompile(`^(?P<prefix>(?P<id>\d+)-\d+ - (?P<name>.+?) - (?P<when>[^-]*\d{4}[^-]*?)(?: - |$))`)},
		{Moodle, regexp.MustCompile(`^(?P<prefix>(?P<name>.+)_(?P<id>\d+)_assignsubmission_[a-z]+_?)`)},
		{Canvas, regexp.MustCompile(`^(?P<prefix>(?P<name>[^A-Z\d ]*?)_(?P<late>LATE_|late_)?(?P<id>\d+)_(?:(?P<file>\d{4,})_|(?:text|link)\.html$))`)},
	}
})

func (l layout) read(s Submission) (p piece, fits bool) {
	match := l.pattern.FindStringSubmatch(s.fileName)
	if match == nil {
		return p, false
	}
	group := func(name string) string {
		if i := l.pattern.SubexpIndex(name); i >= 0 {
			return match[i]
		}
		return ""
	}
	s.System, s.ID, s.Name, s.Late = l.system, group("id"), cmp.Or(group("name"), group("id")), group("late") != ""
	s.Person = s.Name
	p = piece{Submission: s, prefix: group("prefix")}
	p.order, _ = strconv.ParseInt(group("file"), 10, 64)
	if p.Time = timeOf(group("when")); !p.Time.IsZero() {
		p.order = p.Time.Unix()
	}
	return p, true
}

// timeOf reads Brightspace's time, which has lost its colon, as in Sep 24, 2024 926 AM. It gives the zero Time if it can't.
func timeOf(text string) time.Time {
	words := strings.Fields(strings.ToUpper(strings.NewReplacer(",", " ", ".", "", ":", "", "_", "").Replace(text)))
	if len(words) < 4 || len(words[3]) < 3 {
		return time.Time{}
	}
	hours := len(words[3]) - 2
	words[3] = words[3][:hours] + ":" + words[3][hours:]
	for _, date := range []string{"Jan 2 2006", "January 2 2006", "2 Jan 2006", "2 January 2006"} {
		for _, clock := range []string{" 3:04 PM", " 15:04"} {
			if when, err := time.Parse(date+clock, strings.Replace(strings.Join(words, " "), "SEPT ", "SEP ", 1)); err == nil {
				return when
			}
		}
	}
	return time.Time{}
}

// recognize makes one submission of each student's entries, if most entries have one system's layout.
func (c *Class) recognize() {
	entries := slices.DeleteFunc(slices.Clone(c.Submissions), func(s Submission) bool { return s.fileName == "index.html" })
	for _, l := range layouts() {
		var strays []Submission
		byStudent := map[string][]piece{}
		for _, s := range entries {
			if p, fits := l.read(s); fits {
				byStudent[p.ID] = append(byStudent[p.ID], p)
			} else {
				strays = append(strays, s)
			}
		}
		if len(byStudent) == 0 || 2*len(strays) > len(entries) || l.system == Canvas && isOneSeries(byStudent) {
			continue
		}
		c.System, c.Submissions = l.system, strays
		for _, pieces := range byStudent {
			c.Submissions = append(c.Submissions, join(pieces))
		}
		return
	}
}

// isOneSeries tells a class such as hw_2_300123_ada.rkt and hw_2_300124_bo.rkt from one student's files on Canvas.
func isOneSeries(byStudent map[string][]piece) bool {
	ids := slices.Collect(maps.Keys(byStudent))
	return len(ids) == 1 && len(ids[0]) <= len("2024")
}

// join makes a student's submission: all the pieces, or Brightspace's last attempt.
func join(pieces []piece) Submission {
	slices.SortFunc(pieces, func(a, b piece) int { return cmp.Or(cmp.Compare(a.order, b.order), cmp.Compare(a.origin, b.origin)) })
	last := pieces[len(pieces)-1]
	s, isUnsure := last.Submission, false
	if s.System == Brightspace {
		attempts := slices.CompactFunc(slices.Clone(pieces), func(a, b piece) bool { return a.prefix == b.prefix })
		s.Attempts, isUnsure = len(attempts), len(attempts) > 1 && attempts[0].order == 0
		pieces = slices.DeleteFunc(pieces, func(p piece) bool { return p.prefix != last.prefix })
	}
	for _, p := range pieces {
		if isScheme(p.fileName) || isZip(p.fileName) || strings.Contains(p.prefix, "_assignsubmission_file") {
			s.Entry = p.Entry // rather than that of the notes beside it
		}
	}
	s.Late = slices.ContainsFunc(pieces, func(p piece) bool { return p.Late })
	s.collect = func(into *collector) {
		if isUnsure {
			into.problem("the attempts' dates can't be read, so this may not be the last: %s", last.fileName)
		}
		for _, p := range pieces {
			into.prefix = p.prefix
			if p.collect(into); s.System == Canvas {
				into.work.resend(strings.TrimPrefix(p.fileName, p.prefix))
			}
		}
	}
	return s
}
