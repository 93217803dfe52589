package printer

import (
	"errors"
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// reportedAtom is atom, for a caller that may want to know where it is.
func (p *printer) reportedAtom(v value.Value) error {
	start := p.written + len(p.text)
	err := p.atom(v)
	if p.OnAtom != nil {
		p.OnAtom(start, p.written+len(p.text))
	}
	return err
}

// atom prints a value that has no others inside it.
func (p *printer) atom(v value.Value) error {
	switch v.Kind() {
	case value.KindFixnum:
		p.text = strconv.AppendInt(p.text, v.Fixnum(), 10)
	case value.KindFloat, value.KindBigInt, value.KindRatio, value.KindComplex:
		return p.number(v)
	case value.KindString:
		if p.Style.R7RS {
			return printText(p, `"`, v.Str().Runes, utf8.AppendRune, appendR7RSStringChar)
		}
		return printText(p, `"`, v.Str().Runes, utf8.AppendRune, appendStringChar)
	case value.KindBytes:
		if p.Style.R7RS {
			return p.bytevector(v.Bytes().Data)
		}
		return printText(p, `#"`, v.Bytes().Data, appendByte, appendBytesChar)
	case value.KindChar:
		p.char(v.Char())
	case value.KindSymbol, value.KindKeyword:
		return p.name(v)
	default:
		text := p.describe(v)
		p.emit(text)
		return p.Meter.Step(int64(len(text) / 16))
	}
	return nil
}

func (p *printer) describe(v value.Value) string {
	switch v {
	case value.Null:
		return "()"
	case value.True, value.False:
		text := "#" + strconv.FormatBool(v.IsTrue())
		if p.Style.Decimals {
			return text
		}
		return text[:2]
	case value.Void:
		return "#<void>"
	case value.EOF:
		return "#<eof>"
	}
	if p.Mode == Print && p.Style.Constructors && value.IsA[Unquotable](v) {
		return "#<" + v.Object().TypeName() + ">"
	}
	if printable, ok := value.As[Printable](v); ok {
		return printable.Printed(p.Mode)
	}
	if procedure := v.Procedure(); procedure != nil {
		return p.procedureText(procedure)
	}
	switch {
	case v.Is(value.KindStruct) && v.IsProcedure():
		return "#<procedure:" + v.StructType().Name + ">"
	case v.Is(value.KindStruct):
		return "#<" + v.StructType().Name + ">"
	case v.Is(value.KindObject):
		return "#<" + v.Object().TypeName() + ">"
	case v.Is(value.KindValues):
		return "#<values>"
	}
	return "#<undefined>"
}

func (p *printer) number(v value.Value) error {
	size := bitLength(v)
	// A message should not wait for a million digits that it will cut off.
	if p.MaxLength > 0 && size > 1<<17 && size/4 > int64(p.MaxLength) {
		p.emit(fmt.Sprintf("#<number of about %d digits>", size*30103/100000))
		return nil
	}
	if p.Style.Decimals && p.Mode == Print {
		text, err := p.decimalText(v)
		p.emit(text)
		return err
	}
	text, err := number.Text(p.Meter, v, 10)
	p.emit(text)
	return err
}

func bitLength(v value.Value) int64 {
	switch v.Kind() {
	case value.KindBigInt:
		return number.BitLength(v)
	case value.KindRatio:
		return int64(v.Ratio().Num().BitLen() + v.Ratio().Denom().BitLen())
	case value.KindComplex:
		return bitLength(v.Complex().Real) + bitLength(v.Complex().Imaginary)
	default:
		return 0
	}
}

// printText prints a string or a byte string. The escaper gets all that is left of it.
func printText[Unit rune | byte](p *printer, open string, units []Unit, plain func([]byte, Unit) []byte, escaped func([]byte, []Unit) []byte) error {
	if p.Mode != Display {
		p.emit(open)
	}
	for i, unit := range units {
		if p.Mode == Display {
			p.text = plain(p.text, unit)
		} else {
			p.text = escaped(p.text, units[i:])
		}
		if i%16 == 15 {
			if err := p.keepUp(); err != nil {
				return err
			}
		}
	}
	if p.Mode != Display {
		p.emit(`"`)
	}
	return nil
}

func appendByte(text []byte, b byte) []byte { return append(text, b) }

// escapeLetter gives the letter that stands for r after a backslash, if there is one.
func escapeLetter(r rune) (byte, bool) {
	const escaped, letters = "\a\b\t\n\v\f\r\x1b\"\\", `abtnvfre"\`
	if i := strings.IndexRune(escaped, r); i >= 0 {
		return letters[i], true
	}
	return 0, false
}

func appendStringChar(text []byte, rest []rune) []byte {
	r := rest[0]
	if letter, ok := escapeLetter(r); ok {
		return append(text, '\\', letter)
	}
	if unicode.IsGraphic(r) {
		return utf8.AppendRune(text, r)
	}
	return appendCodePoint(text, r)
}

func appendBytesChar(text, rest []byte) []byte {
	b := rest[0]
	if letter, ok := escapeLetter(rune(b)); ok {
		return append(text, '\\', letter)
	}
	switch {
	case ' ' <= b && b <= '~':
		return append(text, b)
	case len(rest) > 1 && '0' <= rest[1] && rest[1] <= '7':
		return fmt.Appendf(text, `\%03o`, b)
	}
	return fmt.Appendf(text, `\%o`, b)
}

func appendCodePoint(text []byte, r rune) []byte {
	if r > 0xFFFF {
		return fmt.Appendf(text, `\U%08X`, r)
	}
	return fmt.Appendf(text, `\u%04X`, r)
}

func (p *printer) char(r rune) {
	name := charName(r)
	if p.Style.R7RS {
		name = r7rsCharName(r)
	}
	switch {
	case p.Mode == Display:
		p.text = utf8.AppendRune(p.text, r)
	case name != "":
		p.emit(`#\` + name)
	case unicode.IsPrint(r):
		p.emit(`#\` + string(r))
	default:
		p.text = appendCodePoint(append(p.text, '#'), r)
	}
}

func charName(r rune) string {
	names := [...]string{
		0: "nul", '\b': "backspace", '\t': "tab", '\n': "newline", '\v': "vtab",
		'\f': "page", '\r': "return", ' ': "space",
	}
	switch {
	case r == 0x7F:
		return "rubout"
	case uint(r) < uint(len(names)):
		return names[r]
	}
	return ""
}

// name prints a symbol or a keyword, with bars or backslashes if read needs them.
func (p *printer) name(v value.Value) error {
	name := v.Symbol().String()
	if p.MaxLength > 0 {
		name = name[:min(len(name), (p.MaxLength+1)*utf8.UTFMax)] // the rest would be cut off
	}
	if v.Is(value.KindKeyword) {
		p.emit("#:")
	}
	switch {
	case p.Mode == Display || !p.needsQuoting(name, v.Is(value.KindSymbol)):
		p.emit(name)
	case p.Style.R7RS:
		p.emit("|")
		for _, r := range name {
			p.text = appendR7RSChar(p.text, r, '|')
		}
		p.emit("|")
	case !strings.Contains(name, "|"):
		p.emit("|" + name + "|")
	default:
		for i, r := range name {
			if p.isSpecial(r) || i == 0 && r == '#' {
				p.emit(`\`)
			}
			p.text = utf8.AppendRune(p.text, r)
		}
	}
	return p.Meter.Step(int64(len(name) / 16))
}

func (p *printer) needsQuoting(name string, isSymbol bool) bool {
	switch {
	case name == "":
		return isSymbol
	case name == ".", name[0] == '#' && !strings.HasPrefix(name, "#%"), strings.ContainsFunc(name, p.isSpecial):
		return true
	}
	if !isSymbol || strings.IndexByte("0123456789+-.", name[0]) < 0 {
		return false
	}
	_, err := number.Read(p.Meter, name, 10)
	return !errors.Is(err, number.ErrNotNumber)
}

// isSpecial reports whether the reader would not take r as it stands in a name.
func (p *printer) isSpecial(r rune) bool {
	if 'a' <= r && r <= 'z' {
		return false
	}
	return strings.ContainsRune("()[]{}\",'`;|\\\uFEFF", r) || unicode.IsSpace(r) ||
		p.Style.FoldCase && unicode.ToLower(r) != r
}
