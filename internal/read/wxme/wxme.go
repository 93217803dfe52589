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
	"github.com/shido-scheme/shido/internal/base/source"
)

const (
	readerLine = `#reader(lib"read.ss""wxme")`
	magic      = "WXME01" // the version follows, in two digits

	firstTextualVersion = 8
	firstAlphaVersion   = 11

	maxNesting = 100 // of boxes and collapsed expressions
)

var errDamaged = errors.New("this file is in DrRacket's WXME format, but it is damaged or cut short")

// Detect reports whether a file's content is in this format.
func Detect(content string) bool {
	return strings.HasPrefix(strings.TrimPrefix(content, readerLine), magic)
}

// Read gives the program in content, for which Detect must hold. Its lines are those
// in DrRacket's window: a comment box is one space, and a collapsed expression is on one line.
func Read(name, content string) (*source.File, error) {
	header, _, _ := strings.Cut(content, "\n")
	if strings.Contains(header, "\r") {
		// DrRacket writes newlines only, so something has converted the line ends since.
		content = strings.NewReplacer("\r\n", "\n", "\r", "\n").Replace(content)
	}
	_, content, _ = strings.Cut(content, magic)
	r := reader{stream: stream{rest: content, shared: map[int]string{}}, styleTables: map[int]bool{}}
	r.version, _ = strconv.Atoi(r.take(2))
	if 0 < r.version && r.version < firstTextualVersion {
		return nil, fmt.Errorf("this file is in version %d of DrRacket's WXME format, which is too old", r.version)
	}
	if !r.accept("##") {
		return nil, errDamaged
	}
	r.readClasses()
	var program document
	switch r.readEditor(&program, false); {
	case r.refusal != nil:
		return nil, r.refusal
	case r.damaged:
		return nil, errDamaged
	}
	return &source.File{Name: name, Text: program.text.String(), Objects: program.objects}, nil
}

type reader struct {
	stream
	version     int
	snipClasses []snipClass
	versions    [kinds]int
	dataClasses []string
	styleTables map[int]bool // editors that share a table save it once

	depth, size int
	refusal     error // of a file that is not damaged
}

func (r *reader) refuse(format string, args ...any) {
	if !r.damaged {
		r.refusal = fmt.Errorf(format, args...)
	}
	r.fail()
}

// spend counts bytes that are kept. A small file can repeat a shared string many times.
func (r *reader) spend(content string) string {
	if r.size += len(content); r.size > meter.MaxSourceSize {
		r.refuse("what this file holds is larger than %s, the limit for a program", meter.Size(meter.MaxSourceSize))
	}
	return content
}

func (r *reader) readClasses() {
	r.repeat(r.int(), func() {
		class := snipClass{kindOf(r.name()), r.int(), r.int() != 0}
		r.snipClasses = append(r.snipClasses, class)
		r.versions[class.kind] = max(r.versions[class.kind], class.version)
	})
	r.repeat(r.int(), func() { r.dataClasses = append(r.dataClasses, r.name()) })
}

// readEditor reads the whole program, or else what a box holds.
func (r *reader) readEditor(d *document, nested bool) {
	skipBlock := func() { r.skip(r.int()) }
	r.repeat(r.int(), skipBlock) // the editor's own headers
	r.skipStyles()
	r.repeat(r.int(), func() { r.skip(1); skipBlock() }) // the snip classes' headers
	r.repeat(r.int(), func() { r.readSnip(d) })
	if nested {
		r.repeat(r.int(), skipBlock) // the footers
	}
}

func (r *reader) skipStyles() {
	attributes := 28 // size, weight, colours and so on
	if r.version >= firstAlphaVersion {
		attributes += 4
	}
	table := r.int()
	if r.styleTables[table] {
		return
	}
	r.styleTables[table] = true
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

func (r *reader) readSnip(d *document) {
	index := r.int()
	if index < 0 || index >= len(r.snipClasses) {
		r.fail()
		return
	}
	class := r.snipClasses[index]
	if class.builtIn {
		r.skip(1) // the style
		if !r.readContent(d, class) {
			r.refuse("this file holds %s, which hides the rest of it", class.noun())
		}
		r.skipAttachments()
		return
	}
	length := r.int()
	end := r.taken + length
	r.skip(1) // the style
	if class.kind == commentBox {
		d.addText(" ")
	} else if !r.readContent(d, class) {
		d.addObject(source.Object{Noun: class.noun()})
	}
	r.skip(end - r.taken)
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
