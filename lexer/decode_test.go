package lexer_test

import (
	"fmt"
	"image/png"
	"os"
	"slices"
	"strings"
	"testing"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/lexer"
)

// decoded gives a file's text, or the first line of its error.
func decoded(data string) string {
	file, err := lexer.Decode("f", []byte(data))
	if err != nil {
		return err.Error()
	}
	return file.Text
}

func TestEveryEncodingAndLineEndGivesTheSameText(t *testing.T) {
	const clean = "; café €\n(display \"a\n“b”\")\n"
	for _, saved := range []encoding.Encoding{
		unicode.UTF8, unicode.UTF8BOM, charmap.Windows1252,
		unicode.UTF16(unicode.LittleEndian, unicode.UseBOM), unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		unicode.UTF16(unicode.BigEndian, unicode.UseBOM), unicode.UTF16(unicode.BigEndian, unicode.IgnoreBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.UseBOM), utf32.UTF32(utf32.BigEndian, utf32.UseBOM),
		utf32.UTF32(utf32.LittleEndian, utf32.IgnoreBOM), utf32.UTF32(utf32.BigEndian, utf32.IgnoreBOM),
	} {
		for _, lineEnd := range []string{"\n", "\r\n", "\r", "\r\r\n"} {
			data, err := saved.NewEncoder().String(strings.ReplaceAll(clean, "\n", lineEnd))
			if got := decoded(data); err != nil || got != clean {
				t.Errorf("%v with %q gave %q, %v", saved, lineEnd, got, err)
			}
		}
	}
}

func TestOddFiles(t *testing.T) {
	for _, test := range []struct{ data, want string }{
		{"", ""},
		{"λ caf\xe9\x1a", "λ café"},
		{`{\rtf1\ansi (+ 1 2)}`, "f:1:1: error: this file is rich text (RTF), not a program in plain text"},
		{"\x7fELF\x02\x01\x01\x00\x00\x00\x00\x00", "f:1:1: error: this file is binary data, not a program in plain text"},
		{strings.Repeat(" ", meter.MaxSourceSize+1), "f:1:1: error: the file is larger than 64 MB, the limit for a program"},
	} {
		if got := decoded(test.data); got != test.want {
			t.Errorf("%.30q gave %.99q, want %q", test.data, got, test.want)
		}
	}
}

func drRacketFile(t testing.TB, name string) string {
	data, err := os.ReadFile("testdata/" + name + ".rkt")
	if err != nil {
		t.Fatal(err)
	}
	return string(data)
}

// The files were saved by Racket 8.7's editor classes; see testdata/make-samples.rkt.
func TestDrRacketFiles(t *testing.T) {
	for name, want := range map[string]string{
		"comment-box": "#lang racket\n \n(define (square n)  (* n n))\n(displayln \"déjà vu: λ \\\\ \\\"q\\\"\")\n\t(square 12) " +
			"; a long comment that goes on and on, so that the editor has to split its bytes over several lines of the file\n",
		"fraction":           "#lang racket\n(+ 1/3 5/2)\n",
		"commented-picture":  "#lang racket\n; \uFFFC\n \n#| \uFFFC |#\n(+ 1 2)\n",
		"picture":            "#lang racket\n \n(define dot\n  \uFFFC)\n",
		"editor":             "#lang racket\n(define b \uFFFC)\n\uFFFC \uFFFC\n(+ 1 2)\n",
		"fractions-together": "#lang racket\n'(1/3 -1/2 a 3/4 5)\n",
		"collapsed":          "#lang racket\n(define (f x) (* x 1/2))\n; (car 1)\n(list (f 5)(string-length \"a\\nbc\"))\n",
	} {
		data := drRacketFile(t, name)
		for how, saved := range map[string]string{"as it is": data, "with CRLF": strings.ReplaceAll(data, "\n", "\r\n"), "with a BOM": "\uFEFF" + data} {
			if got := decoded(saved); got != want {
				t.Errorf("%s %s gave %q, want %q", name, how, got, want)
			}
		}
	}
}

func TestPastedPicturesKeepTheirBytesAndScale(t *testing.T) {
	file, err := lexer.Decode("f", []byte(drRacketFile(t, "pictures")))
	if err != nil {
		t.Fatal(err)
	}
	var got []string
	for _, object := range file.Objects {
		if !strings.HasPrefix(file.Text[object.Offset:], source.Placeholder) {
			t.Errorf("no placeholder at %d in %q", object.Offset, file.Text)
		}
		if picture, err := png.Decode(strings.NewReader(object.PNG)); err == nil {
			got = append(got, fmt.Sprint(picture.Bounds().Max, object.Scale))
		} else {
			got = append(got, object.Shapes)
		}
	}
	want := []string{
		"(6,6) 2", "(3,3) 1",
		`(#(struct:translate 2 2 #(struct:ellipse 4 4 0 255 "red" #f)) #(struct:bb 4 4 4) #f)`, "(36,36) 1",
	}
	if !slices.Equal(got, want) {
		t.Errorf("got %q, want %q", got, want)
	}
}

func TestDrRacketFileCutShortIsRefused(t *testing.T) {
	data := drRacketFile(t, "comment-box")
	for length := 40; length < len(data)-20; length += 7 {
		if got := decoded(data[:length]); !strings.HasSuffix(got, "damaged or cut short") {
			t.Fatalf("the first %d bytes gave %q", length, got)
		}
	}
}

func FuzzDecode(f *testing.F) {
	f.Add("\xff\xfe(\x00)\x00\r")
	for _, name := range []string{"comment-box", "commented-picture", "collapsed", "editor"} {
		f.Add(drRacketFile(f, name))
	}
	f.Fuzz(func(t *testing.T, data string) {
		if text := decoded(data); strings.ToValidUTF8(text, "") != text || strings.Contains(text, "\r") {
			t.Errorf("the text is not clean: %q", text)
		}
	})
}
