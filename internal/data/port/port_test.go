package port_test

import (
	"bufio"
	"context"
	"errors"
	"io"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"testing/fstest"
	"testing/iotest"

	"golang.org/x/text/encoding"
	"golang.org/x/text/encoding/charmap"
	"golang.org/x/text/encoding/unicode"
	"golang.org/x/text/encoding/unicode/utf32"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

func newContext(t *testing.T, limits meter.Limits) *native.Context {
	c := &native.Context{Host: native.Host{Stdin: strings.NewReader(""), Stdout: io.Discard, Stderr: io.Discard, Files: files.Local()}}
	c.Start(t.Context(), limits)
	return c
}

func must(t *testing.T, err error) {
	t.Helper()
	if err != nil {
		t.Fatal(err)
	}
}

func openSaved(t *testing.T, data string) *port.Input {
	t.Helper()
	c := newContext(t, meter.Limits{})
	c.Files = files.ReadOnly(fstest.MapFS{"mes données.txt": {Data: []byte(data)}})
	in, err := port.OpenInputFile(c, "mes données.txt")
	must(t, err)
	return in
}

// allLines reads to the end, and gives each line with a newline after it.
func allLines(t *testing.T, in *port.Input) string {
	t.Helper()
	var text strings.Builder
	for {
		line, err := in.ReadLine(port.Linefeed)
		if errors.Is(err, io.EOF) {
			return text.String()
		}
		must(t, err)
		text.WriteString(line.Text() + "\n")
	}
}

func TestSavedTextReadsLikeTheCleanFile(t *testing.T) {
	encodings := map[string]encoding.Encoding{
		"UTF-8":          unicode.UTF8,
		"UTF-8, marked":  unicode.UTF8BOM,
		"UTF-16LE":       unicode.UTF16(unicode.LittleEndian, unicode.UseBOM),
		"UTF-16BE":       unicode.UTF16(unicode.BigEndian, unicode.UseBOM),
		"UTF-16, bare":   unicode.UTF16(unicode.LittleEndian, unicode.IgnoreBOM),
		"UTF-32, marked": utf32.UTF32(utf32.LittleEndian, utf32.UseBOM),
		"Windows-1252":   charmap.Windows1252,
	}
	for name, saver := range encodings {
		// The odd length puts every kind of character across the end of a buffer.
		clean := strings.Repeat("Éloïse a 12 €\n\ncafé 𝄞!\n", 700)
		if saver == charmap.Windows1252 {
			clean = strings.ReplaceAll(clean, "𝄞", "")
		}
		for _, lineEnd := range []string{"\n", "\r\n", "\r"} {
			saved, err := saver.NewEncoder().String(strings.ReplaceAll(clean, "\n", lineEnd))
			must(t, err)
			if allLines(t, openSaved(t, saved)) != clean {
				t.Errorf("%s, %q: the lines differ", name, lineEnd)
			}
			if text, err := openSaved(t, saved).ReadString(len(saved)); err != nil || text.Text() != clean {
				t.Errorf("%s, %q: the text differs (%v)", name, lineEnd, err)
			}
			if data, err := openSaved(t, saved).ReadBytes(len(saved) + 1); string(data) != saved {
				t.Errorf("%s, %q: the bytes are not exact (%v)", name, lineEnd, err)
			}
		}
	}
}

func TestStandardInputIsDecodedToo(t *testing.T) {
	for _, saved := range []string{"caf\xE9\r\nb", "\xEF\xBB\xBFcafé\rb", "\xFF\xFEc\x00a\x00f\x00\xE9\x00\n\x00b\x00"} {
		for _, stdin := range []io.Reader{bufio.NewReader(strings.NewReader(saved)), iotest.HalfReader(strings.NewReader(saved))} {
			c := newContext(t, meter.Limits{})
			c.Stdin = stdin
			if got := allLines(t, port.CurrentInput(c)); got != "café\nb\n" {
				t.Errorf("%q from a %T gave %q", saved, stdin, got)
			}
		}
	}
}

func TestStandardInputKeepsWhatWasNotRead(t *testing.T) {
	stdin := strings.NewReader("one\nétage")
	c := newContext(t, meter.Limits{})
	c.Stdin = stdin
	_, err := port.CurrentInput(c).ReadLine(port.Linefeed)
	must(t, err)
	_, _, err = port.CurrentInput(c).PeekChar(0)
	must(t, err)
	must(t, port.Finish(c))
	if rest, _ := io.ReadAll(stdin); string(rest) != "étage" {
		t.Errorf("the host is left with %q", rest)
	}
}

func TestCancellingEndsABlockedReadAndLosesNothing(t *testing.T) {
	stdin, keyboard := io.Pipe()
	c := newContext(t, meter.Limits{})
	ctx, cancel := context.WithCancel(t.Context())
	c.Start(ctx, meter.Limits{})
	// The flush comes just before the wait.
	port.SetStreams(c, stdin, io.Discard, io.Discard, func() error { cancel(); return nil })
	if _, err := port.CurrentInput(c).ReadChar(); !errors.Is(err, context.Canceled) {
		t.Fatalf("got %v", err)
	}
	c.Start(t.Context(), meter.Limits{})
	go func() {
		_, err := io.WriteString(keyboard, "late\n")
		keyboard.CloseWithError(err)
	}()
	if got := allLines(t, port.CurrentInput(c)); got != "late\n" {
		t.Errorf("the next run read %q", got)
	}
}

func TestErrorsComeAfterEarlierOutput(t *testing.T) {
	var terminal strings.Builder
	stdout := bufio.NewWriter(&terminal)
	c := newContext(t, meter.Limits{})
	port.SetStreams(c, c.Stdin, stdout, &terminal, stdout.Flush)
	must(t, port.PrintResult(c, value.Values(value.Int(1), value.Void, value.NewString("a"))))
	must(t, port.CurrentError(c).WriteRunes('!'))
	if terminal.String() != "1\n\"a\"\n!" {
		t.Errorf("got %q", terminal.String())
	}
}

func TestAClosedPipeStopsTheRun(t *testing.T) {
	reader, stdout := io.Pipe()
	must(t, reader.Close())
	c := newContext(t, meter.Limits{})
	c.Stdout = stdout
	err := port.CurrentOutput(c).WriteRunes('a')
	if _, stops := errors.AsType[*meter.Stop](err); !stops || !errors.Is(err, io.ErrClosedPipe) {
		t.Errorf("got %v", err)
	}
}

func TestAFileLeftOpenIsWrittenUpToTheOutputLimit(t *testing.T) {
	c := newContext(t, meter.Limits{Output: 5})
	path := filepath.Join(t.TempDir(), "out.txt")
	out, err := port.OpenOutputFile(c, path, os.O_CREATE)
	must(t, err)
	defer out.Close()
	must(t, port.CurrentOutput(c).WriteRunes('a', 'b'))
	if _, err := out.WriteString("cdefg"); !errors.Is(err, meter.ErrOutput) {
		t.Errorf("got %v", err)
	}
	must(t, port.Finish(c))
	if data, _ := os.ReadFile(path); string(data) != "cde" {
		t.Errorf("the file holds %q", data)
	}
}

type endlessLine struct{}

func (endlessLine) Read(data []byte) (int, error) { return copy(data, "x"), nil }
func (endlessLine) Len() int                      { return 1 }

func TestPortsHoldToTheMemoryLimit(t *testing.T) {
	c := newContext(t, meter.Limits{Memory: 1 << 16})
	c.Stdin = endlessLine{}
	if _, err := port.CurrentInput(c).ReadLine(port.Linefeed); !errors.Is(err, meter.ErrMemory) {
		t.Errorf("an endless line gave %v", err)
	}
	out, err := port.NewStringOutput(newContext(t, meter.Limits{Memory: 1 << 16}))
	must(t, err)
	if _, err := out.Write(make([]byte, 1<<17)); !errors.Is(err, meter.ErrMemory) {
		t.Errorf("a large write gave %v", err)
	}
	if err := out.SetPosition(1 << 40); !errors.Is(err, meter.ErrMemory) {
		t.Errorf("a far position gave %v", err)
	}
}

func TestOpenFilesAreCapped(t *testing.T) {
	c := newContext(t, meter.Limits{})
	c.Files = files.ReadOnly(fstest.MapFS{"a": {}})
	var in *port.Input
	var err error
	for range port.MaxOpenFiles {
		in, err = port.OpenInputFile(c, "a")
		must(t, err)
	}
	_, err = port.OpenInputFile(c, "a")
	if e, ok := errors.AsType[*fault.Error](err); !ok || e.Kind != fault.Filesystem {
		t.Fatalf("one too many gave %v", err)
	}
	must(t, in.Close())
	_, err = port.OpenInputFile(c, "a")
	must(t, err)
}
