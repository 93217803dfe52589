package step

import (
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/term"
)

// oneLine is a width at which nothing is broken.
const oneLine = 1 << 30

// layOut gives a form's text, in lines of at most lineWidth columns where its words allow.
func layOut(whole *form, lineWidth int) Step {
	l := layout{width: lineWidth}
	measure(whole)
	l.put(whole, 0)
	l.step.Expr = l.text.String()
	return l.step
}

func measure(f *form) {
	f.width = term.Width(f.text) + len(f.open) + len(f.close) + max(len(f.items)-1, 0)
	for _, item := range f.items {
		measure(item)
		f.width, f.tall = f.width+item.width, f.tall || item.tall || item.alone
	}
}

type layout struct {
	text          strings.Builder
	width, column int
	step          Step
}

func (l *layout) write(text string) {
	l.text.WriteString(text)
	l.column += term.Width(text)
}

func (l *layout) newLine(indent int) {
	l.text.WriteString("\n" + strings.Repeat(" ", indent))
	l.column = indent
}

// fits reports whether a form fits the line from a column, with the brackets that close after it.
func (l *layout) fits(f *form, column, closing int) bool {
	return column+f.width+min(closing, mostClosing) <= l.width
}

// mostClosing is how many closing brackets a line keeps room for.
const mostClosing = 12

func (l *layout) put(f *form, closing int) {
	if f.marked {
		l.step.Start = l.text.Len()
		defer func() { l.step.End = l.text.Len() }()
	}
	broken := !l.fits(f, l.column, closing) || f.tall && l.width != oneLine
	if broken && chainLength(f) >= shortestChain {
		l.putChain(f, min(l.column, l.width/2)+2, closing)
		return
	}
	l.write(f.text + f.open)
	indent, onFirstLine := l.arrange(f)
	fills := f.fills || !slices.ContainsFunc(f.items, func(item *form) bool { return len(item.items) > 0 })
	for i, item := range f.items {
		after := 0
		if i == len(f.items)-1 {
			after = closing + len(f.close)
		}
		switch {
		case i == 0:
		case !broken || i < onFirstLine || fills && l.fits(item, l.column+1, after):
			l.write(" ")
		default:
			l.newLine(indent)
		}
		l.put(item, after)
	}
	l.write(f.close)
}

// A chain such as (* 5 (* 4 (* 3 ...))) runs on like prose, where a staircase would leave the page.
const shortestChain = 4

// chainLength counts the calls that each have only words before the next.
func chainLength(f *form) (length int) {
	for ; isLink(f); f = f.items[len(f.items)-1] {
		length++
	}
	return length
}

func isLink(f *form) bool {
	if f.open != "(" || f.isData || f.header > 0 || f.marked || len(f.items) < 3 {
		return false
	}
	last := len(f.items) - 1
	return f.items[last].open == "(" && !slices.ContainsFunc(f.items[:last], func(item *form) bool { return item.width > longestInChain })
}

const longestInChain = 12

func (l *layout) putChain(f *form, indent, closing int) {
	length := 0
	for ; isLink(f); length++ {
		last := len(f.items) - 1
		l.write("(")
		for i, item := range f.items[:last] {
			l.write(strings.Repeat(" ", min(i, 1)))
			l.put(item, 0)
		}
		f = f.items[last]
		needed := f.width + min(closing+length+1, mostClosing)
		if isLink(f) {
			needed = f.width - f.items[len(f.items)-1].width
		}
		if l.column+1+needed > l.width {
			l.newLine(indent)
		} else {
			l.write(" ")
		}
	}
	l.put(f, closing+length)
	for i := range length {
		if l.column >= l.width && i > 0 {
			l.newLine(indent)
		}
		l.write(")")
	}
}

// arrange decides, just inside a form's bracket, where its later lines would
// start, and how many items stay on the first.
func (l *layout) arrange(f *form) (indent, onFirstLine int) {
	// Deep nesting must leave room for what is inside.
	inside := min(l.column, l.width*2/3)
	switch {
	case f.header > 0:
		return inside + 1, f.header + 1
	case f.isData || f.open != "(" || len(f.items) < 2 || len(f.items[0].items) > 0:
		return inside, 1
	}
	aligned, args := l.column+f.items[0].width+1, f.items[1:]
	staysWhole := len(args) == 1 && l.allFit(args, inside+1)
	if l.allFit(args, aligned) || aligned <= l.width/2 && !staysWhole {
		return aligned, 2
	}
	return inside + 1, 1
}

func (l *layout) allFit(forms []*form, column int) bool {
	const closing = 4
	return !slices.ContainsFunc(forms, func(f *form) bool { return !l.fits(f, column, closing) })
}
