package printer

import (
	"fmt"
	"strconv"
	"strings"
	"unicode"
	"unicode/utf8"
)

func (p *printer) bytevector(data []byte) error {
	p.emit("#u8(")
	for i, b := range data {
		if i > 0 {
			p.emit(" ")
		}
		p.text = strconv.AppendInt(p.text, int64(b), 10)
		if i%16 == 15 {
			if err := p.keepUp(); err != nil {
				return err
			}
		}
	}
	p.emit(")")
	return nil
}

func appendR7RSStringChar(text []byte, rest []rune) []byte { return appendR7RSChar(text, rest[0], '"') }

// appendR7RSChar adds a character of a string, or of a name between bars.
func appendR7RSChar(text []byte, r, delimiter rune) []byte {
	const escaped, letters = "\a\b\t\n\r\\", `abtnr\`
	switch i := strings.IndexRune(escaped, r); {
	case i >= 0:
		return append(text, '\\', letters[i])
	case r == delimiter:
		return append(text, '\\', byte(r))
	case unicode.IsGraphic(r):
		return utf8.AppendRune(text, r)
	}
	return fmt.Appendf(text, `\x%x;`, r)
}

func r7rsCharName(r rune) string {
	switch r {
	case 0:
		return "null"
	case '\a':
		return "alarm"
	case 0x1B:
		return "escape"
	case 0x7F:
		return "delete"
	case '\b', '\t', '\n', '\r', ' ':
		return charName(r)
	}
	if unicode.IsPrint(r) {
		return ""
	}
	return fmt.Sprintf("x%x", r)
}
