// Package wxme reads the format in which DrRacket saves a program that holds a
// comment box, a picture or anything else that is not text.
//
// A file is a table of snip classes, a table of styles, and the snips: stretches
// of text, and objects that each take the place of one character.
package wxme

import (
	"errors"
	"fmt"
	"strconv"
	"strings"

	"github.com/shido-scheme/shido/internal/base/meter"
)

const (
	readerLine = `#reader(lib"read.ss""wxme")`
	magic      = "WXME01" // the version follows, in two digits

	firstTextualVersion = 8
	firstAlphaVersion   = 11

	// Placeholder stands in the text for an Object.
	Placeholder = "\uFFFC"
)

var errDamaged = errors.New("this file is in DrRacket's WXME format, but it is damaged or cut short")

// A Document is a program as DrRacket shows it. A comment box is one space, so
// lines and columns are those in DrRacket's window.
type Document struct {
	Text    string
	Objects []Object
	// CutShort is set if the text after the last of Objects could not be found.
	CutShort bool
}

// An Object is something in a document that is neither text nor a comment.
type Object struct {
	Offset int    // of its Placeholder
	Noun   string // such as "a picture"
}

// Detect reports whether a file's content is in this format.
func Detect(content string) bool {
	return strings.HasPrefix(strings.TrimPrefix(content, readerLine), magic)
}

// Read gives the document in content, for which Detect must hold.
func Read(content string) (Document, error) {
	header, _, _ := strings.Cut(content, "\n")
	if strings.Contains(header, "\r") {
		// DrRacket writes newlines only, so something has converted the line ends since.
		content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	}
	_, content, _ = strings.Cut(content, magic)
	r := reader{stream: stream{rest: content, shared: map[int]string{}}}
	r.version, _ = strconv.Atoi(r.take(2))
	if 0 < r.version && r.version < firstTextualVersion {
		return Document{}, fmt.Errorf("this file is in version %d of DrRacket's WXME format, which is too old", r.version)
	}
	if !r.accept("##") {
		return Document{}, errDamaged
	}
	r.readTables()
	for snips := r.int(); snips > 0 && !r.damaged && !r.cutShort; snips-- {
		if r.readSnip(); r.text.Len() > meter.MaxSourceSize {
			return Document{}, fmt.Errorf("the text in this file is larger than %s, the limit for a program", meter.Size(meter.MaxSourceSize))
		}
	}
	if r.damaged {
		return Document{}, errDamaged
	}
	return Document{Text: r.text.String(), Objects: r.objects, CutShort: r.cutShort}, nil
}

type reader struct {
	stream
	version     int
	snipClasses []snipClass
	dataClasses []string

	text     strings.Builder
	objects  []Object
	cutShort bool
}

type snipClass struct {
	name    string
	builtIn bool // its snips are saved without their length, so they cannot be skipped
}

// readTables reads all that comes before the count of snips.
func (r *reader) readTables() {
	const longestName = 1000
	r.repeat(r.int(), func() {
		name := r.name()
		r.skip(1) // the class's version
		r.snipClasses = append(r.snipClasses, snipClass{name[:min(len(name), longestName)], r.int() != 0})
	})
	r.repeat(r.int(), func() { r.dataClasses = append(r.dataClasses, r.name()) })
	r.repeat(r.int(), func() { r.skip(r.int()) }) // the editor's own headers
	r.skipStyles()
	r.repeat(r.int(), func() { // the snip classes' headers
		r.skip(1)
		r.skip(r.int())
	})
}

func (r *reader) skipStyles() {
	attributes := 28 // size, weight, colours and so on
	if r.version >= firstAlphaVersion {
		attributes += 4
	}
	r.skip(1) // the table's number
	// The first style is not saved.
	r.repeat(r.int()-1, func() {
		r.skip(1) // the style that it is based on
		r.name()
		isJoin := r.int() != 0
		if r.skip(1); !isJoin {
			r.name() // the font
			r.skip(attributes)
		}
	})
}

func (r *reader) readSnip() {
	index := r.int()
	if index < 0 || index >= len(r.snipClasses) {
		r.fail()
		return
	}
	switch class := r.snipClasses[index]; {
	case class.name == "wxtext", class.name == "wxtab":
		r.skip(2) // the style and the flags
		r.addText(r.bytes())
		r.skipAttachments()
	case class.builtIn:
		r.addObject(class)
		r.cutShort = true
	case strings.Contains(class.name, "comment-snip"):
		r.skip(r.int())
		r.addText(" ")
	case strings.Contains(class.name, "number-snip"), class.name == "drscheme:number":
		const itemsRead = 3
		length := r.int()
		r.skip(1) // the style
		r.addText(r.name())
		r.skip(length - itemsRead)
	default:
		r.addObject(class)
		r.skip(r.int())
	}
}

// addText drops carriage returns, which end no line in DrRacket's window.
func (r *reader) addText(text string) {
	r.text.WriteString(strings.ToValidUTF8(strings.ReplaceAll(text, "\r", ""), "\uFFFD"))
}

// skipAttachments passes the data that may follow a snip.
func (r *reader) skipAttachments() {
	for index := r.int(); index != 0; index = r.int() {
		if 0 < index && index <= len(r.dataClasses) && r.dataClasses[index-1] == "wxloc" {
			r.skip(2) // a position, saved without a length
		} else {
			r.skip(r.int())
		}
	}
}

func (r *reader) addObject(class snipClass) {
	r.objects = append(r.objects, Object{Offset: r.text.Len(), Noun: class.noun()})
	r.text.WriteString(Placeholder)
}

func (c snipClass) noun() string {
	switch {
	case strings.Contains(c.name, "image"), strings.Contains(c.name, "pict"):
		return "a picture"
	case strings.Contains(c.name, "collapsed"), strings.Contains(c.name, "sexp-snip"):
		return "a collapsed expression"
	case strings.Contains(c.name, "xml"):
		return "an XML box"
	case c.name == "wxmedia", strings.Contains(c.name, "text-snip"):
		return "a text box"
	}
	return "an object from DrRacket's editor"
}
