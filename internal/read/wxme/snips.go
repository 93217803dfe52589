package wxme

import (
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
)

type kind uint8

const (
	unknown kind = iota
	plainText
	fraction
	collapsed
	commentBox
	textBox
	bitmap
	shapes
	otherPicture
	xmlBox
	kinds
)

type snipClass struct {
	kind    kind
	version int
	builtIn bool // its snips are saved without their length, so they cannot be skipped
}

func kindOf(className string) kind {
	const longestName = 1000
	has := func(part string) bool { return strings.Contains(className[:min(len(className), longestName)], part) }
	switch {
	case className == "wxtext", className == "wxtab":
		return plainText
	case className == "wxmedia":
		return textBox
	case className == "wximage":
		return bitmap
	case has("number-snip"), className == "drscheme:number":
		return fraction
	case has("collapsed-snipclass"), className == "drscheme:sexp-snip":
		return collapsed
	case has("comment-snip"):
		return commentBox
	case has("image-core"):
		return shapes
	case has("image"), has("pict"):
		return otherPicture
	case has("xml"):
		return xmlBox
	}
	return unknown
}

func (c snipClass) noun() string {
	switch c.kind {
	case bitmap, shapes, otherPicture:
		return "a picture"
	case collapsed:
		return "a collapsed expression"
	case xmlBox:
		return "an XML box"
	case textBox:
		return "a text box"
	default:
		return "an object from DrRacket's editor"
	}
}

// readContent reads the part of a snip that its class saves, and adds it to d.
// It reports whether it knows how; if not, it adds nothing.
func (r *reader) readContent(d *document, class snipClass) (known bool) {
	if r.depth++; r.depth > maxNesting {
		r.refuse("the boxes or collapsed expressions in this file are nested more than %d deep", maxNesting)
	}
	defer func() { r.depth-- }()
	switch class.kind {
	case plainText:
		r.skip(1) // the flags
		d.addText(r.spend(r.bytes()))
	case fraction:
		d.addDatum(r.spend(r.name()))
		r.repeat(class.version, func() { r.name() }) // each version added a setting of how it is shown
	case collapsed:
		return r.readCollapsed(d)
	case commentBox:
		r.readEditor(new(document), true)
		d.addText(" ")
	case textBox:
		r.skipTextBox(class.version)
		d.addObject(source.Object{Noun: class.noun()})
	case bitmap:
		d.addObject(r.readBitmap(class))
	case shapes:
		d.addObject(source.Object{Noun: class.noun(), Shapes: r.spend(r.name())})
	default:
		return false
	}
	return true
}

// readCollapsed reads the snips that a collapsed expression hides. Each names
// its class and has no length, so one that is not known hides the others.
func (r *reader) readCollapsed(d *document) (known bool) {
	r.name() // the brackets that are shown
	r.name()
	var inner document
	for count := r.int(); count > 0 && !r.damaged; count-- {
		if kind := kindOf(r.name()); !r.readContent(&inner, snipClass{kind: kind, version: r.versions[kind]}) {
			return false
		}
	}
	r.spend(d.addOnOneLine(&inner))
	return true
}

func (r *reader) skipTextBox(version int) {
	const firstSettings = 13 // the border, margins and sizes; each later version added one
	hasEditor := r.int() != 0
	if r.skip(firstSettings + version - 1); hasEditor {
		r.readEditor(new(document), true)
	}
}

func (r *reader) readBitmap(class snipClass) source.Object {
	const scaledFormat, viewSettings = 4, 5
	path, format := r.name(), r.int()
	r.skip(viewSettings)
	if path != "" || format <= 0 || class.version < 2 {
		return source.Object{Noun: "a picture that is not saved in this file"}
	}
	parts, scale := r.int(), 1.0
	if format == scaledFormat {
		scale = r.positive()
	}
	var png strings.Builder
	r.repeat(parts, func() { png.WriteString(r.spend(r.bytes())) })
	return source.Object{Noun: class.noun(), PNG: png.String(), Scale: scale}
}
