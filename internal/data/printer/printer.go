// Package printer turns values into text, as display, write and print do.
//
// A survey first finds cycles and the parts that cannot be quoted. The printer
// then works through a stack of its own, so data may be of any depth.
package printer

import (
	"errors"
	"io"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Mode is one of the three ways to show a value.
type Mode uint8

// The modes.
const (
	Display Mode = iota // for people: strings and characters as they are
	Write               // for read
	Print               // as a result: in Racket an expression, elsewhere like Write
)

// Options say how to print.
type Options struct {
	Mode      Mode
	Style     Style
	MaxLength int                       // in characters; longer text is cut to end in "...". 0 means no limit
	Meter     *meter.Meter              // charged for steps and working memory; the writer charges for the text
	Quoted    bool                      // in Print mode, the value stands inside a quote already
	Files     interface{ Dir() string } // if set, a procedure with no name shows its file's path

	RoundMutablePairs bool // show (1 2) in place of {1 2}

	Fields      bool                     // show every struct by its fields, as a tool does for the author of the program
	Abbreviate  bool                     // show (quote x) as 'x in every mode, but not as a list's tail
	LabelShared bool                     // label shared parts even if there is no cycle
	Substitute  func(value.Value) string // if set, may give an object another text than its own
	OnAtom      func(start, end int)     // if set, is told the byte offsets of each atom's text
}

// A Printable is an object with its own printed form. Any other prints as #<TypeName>.
type Printable interface {
	value.Object
	Printed(mode Mode) string
}

// An Unquotable is an object that is printed as an expression, so no container around it is quoted.
type Unquotable interface {
	value.Object
	Unquotable()
}

// A Wrapper is an object that shows values inside it, as in #<promise!5>.
type Wrapper interface {
	value.Object
	// Wrapped gives the text after #< and the values after that, if any.
	Wrapped(style Style) (label string, contents []value.Value)
}

// DefaultMaxLength bounds Sprint when the options do not.
const DefaultMaxLength = 256

// Sprint gives the text of v for a message. It is always bounded.
func Sprint(v value.Value, options Options) string {
	if options.MaxLength <= 0 {
		options.MaxLength = DefaultMaxLength
	}
	var text strings.Builder
	if err := Fprint(&text, v, options); err != nil {
		text.WriteString(ellipsis)
	}
	return text.String()
}

// Fprint writes the text of v. Its error is the writer's or the meter's.
func Fprint(w io.Writer, v value.Value, options Options) error {
	p := printer{Options: options, out: w, text: make([]byte, 0, 32)}
	p.expressions = options.Mode == Print && (options.Style.Expressions || options.Style.Datatypes && options.Fields)
	err := p.run(v)
	if err != nil && !errors.Is(err, errLongEnough) {
		return err
	}
	if p.MaxLength > 0 {
		p.text = shorten(p.text, p.MaxLength)
	}
	_, err = w.Write(p.text)
	return err
}

type printer struct {
	Options
	expressions bool // values print as expressions that would make them
	out         io.Writer
	text        []byte // not yet written
	written     int    // bytes
	tasks       []task
	survey      survey
}

// A task is the rest of a container that is partly printed.
type task struct {
	items  []value.Value // each is printed after the separator
	rest   value.Value   // then this tail of a list, if tail is set
	close  string
	tail   tailStyle
	gap    gap
	quoted bool
}

const (
	taskSize  = 64
	chunkSize = 4096
	ellipsis  = "..."
)

var errLongEnough = errors.New("the text has reached its MaxLength")

func (p *printer) run(v value.Value) error {
	p.survey = survey{meter: p.Meter, limited: p.MaxLength > 0, room: p.MaxLength + 10_000, circular: p.LabelShared, fields: p.Fields}
	if p.survey.isContainer(v) {
		if err := p.survey.take(v); err != nil {
			return err
		}
	}
	if p.expressions && p.Style.Constructors && !p.Quoted {
		return p.construct(v)
	}
	err := p.value(v, p.Quoted || !p.expressions)
	for err == nil && len(p.tasks) > 0 {
		if err = p.keepUp(); err == nil {
			err = p.resume()
		}
	}
	return err
}

// keepUp charges a step, and passes the text on once there is enough of it.
func (p *printer) keepUp() error {
	switch {
	case p.MaxLength > 0:
		if len(p.text)/utf8.UTFMax > p.MaxLength {
			return errLongEnough
		}
	case len(p.text) >= chunkSize:
		if err := p.flush(); err != nil {
			return err
		}
	}
	return p.Meter.Step(1)
}

func (p *printer) flush() error {
	_, err := p.out.Write(p.text)
	p.written += len(p.text)
	p.text = p.text[:0]
	return err
}

func (p *printer) emit(text string) { p.text = append(p.text, text...) }

// begin prints a container's opening, and leaves the rest for later.
func (p *printer) begin(open string, rest task) error {
	p.emit(open)
	if len(p.tasks) == cap(p.tasks) {
		if err := p.Meter.AllocateEach(int64(len(p.tasks)), taskSize); err != nil {
			return err
		}
		p.tasks = slices.Grow(p.tasks, max(len(p.tasks), 2))
	}
	p.tasks = append(p.tasks, rest)
	return nil
}

// resume prints the next piece of the innermost open container.
func (p *printer) resume() error {
	t := &p.tasks[len(p.tasks)-1]
	switch {
	case len(t.items) > 0:
		item := t.items[0]
		t.items = t.items[1:]
		p.emit(t.gap.advance())
		return p.value(item, t.quoted)
	case t.tail != noTail && !t.rest.IsNull():
		return p.resumeList(t)
	}
	p.emit(t.close)
	p.tasks = p.tasks[:len(p.tasks)-1]
	return nil
}

// A gap is what comes before a container's next item.
type gap uint8

const (
	noGap gap = iota
	space
	firstKey // these three cycle through a hash table's (key . value) pairs
	dot
	nextKey
)

func (g *gap) advance() string {
	text := [...]string{noGap: "", space: " ", firstKey: "(", dot: " . ", nextKey: ") ("}[*g]
	*g = [...]gap{noGap: space, space: space, firstKey: dot, dot: nextKey, nextKey: dot}[*g]
	return text
}

// shorten cuts text to at most so many characters.
func shorten(text []byte, limit int) []byte {
	if utf8.RuneCount(text) <= limit {
		return text
	}
	end := 0
	for range limit - len(ellipsis) {
		_, size := utf8.DecodeRune(text[end:])
		end += size
	}
	return append(text[:end], ellipsis[:min(limit, len(ellipsis))]...)
}
