package repl

import (
	"bytes"
	"errors"
	"io"
	"os"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/chzyer/readline"
	"golang.org/x/term"

	"github.com/shido-scheme/shido/internal/base/charset"
)

const (
	pasteStart = "\x1b[200~"
	pasteEnd   = "\x1b[201~"
	deleteKey  = "\x1b[3~"

	// burstGap is the silence that ends a paste which the terminal does not mark.
	burstGap = 25 * time.Millisecond
	// sequenceGap is how long the rest of an escape sequence, or of a character, may take.
	sequenceGap = 200 * time.Millisecond
	// pasteGap is the silence after which the end mark of a paste counts as lost.
	pasteGap = 2 * time.Second
	// longestTyped is the most bytes that can arrive together and be taken as keys.
	longestTyped = 200
)

// An event is a reason for readline to hand its line back.
type event uint8

const (
	entered event = iota
	pasted
	tabbed
	deleted   // the Delete key
	ended     // Ctrl-D
	dropped   // Ctrl-C
	suspended // Ctrl-Z
	cancelled // the run that asked has stopped
	hungUp
)

// A keyboard stands between the terminal and readline, and hands it one key at a time.
// What readline would get wrong reaches it as Enter, with an event for the editor to act on.
type keyboard struct {
	wanted  chan struct{} // offers a token while readline waits
	lent    sync.Mutex    // held while another program has the terminal
	chunks  chan []byte   // closed when the terminal is gone
	waiting []byte        // has arrived, with plain line ends
	settled bool          // a silence has followed what is waiting
	key     []byte        // readline is reading it
	cancel  <-chan struct{}

	event     event
	paste     string
	bracketed bool // the terminal marked the paste as one
	previous  byte // the last that was typed
}

func newKeyboard(terminal *os.File) *keyboard {
	k := &keyboard{wanted: make(chan struct{}), chunks: make(chan []byte, keysAhead)}
	go k.pump(terminal)
	return k
}

func (k *keyboard) pump(terminal *os.File) {
	defer close(k.chunks)
	var ends lineEnds
	for buffer := make([]byte, chunkSize); ; {
		size, err := k.read(terminal, buffer)
		switch {
		case size > 0:
			k.chunks <- ends.plain(buffer[:size])
		case errors.Is(err, io.EOF) && term.IsTerminal(int(terminal.Fd())):
			k.chunks <- []byte{readline.CharDelete} // Ctrl-D, typed while a program ran
		case err != nil:
			return
		}
	}
}

func (k *keyboard) discard() {
	for range len(k.chunks) {
		<-k.chunks
	}
	k.waiting = nil
}

// gather waits a while for more bytes, and reports whether some came.
func (k *keyboard) gather(patience time.Duration) bool {
	for silence := time.After(patience); ; {
		select {
		case k.wanted <- struct{}{}:
		case chunk, open := <-k.chunks:
			k.waiting, k.settled = append(k.waiting, chunk...), false
			return open
		case <-silence:
			k.settled = true
			return false
		}
	}
}

// Read gives readline a byte. It never fails, since readline would hang after that.
func (k *keyboard) Read(buffer []byte) (int, error) {
	for len(k.key) == 0 {
		k.key = k.nextKey()
	}
	buffer[0], k.key = k.key[0], k.key[1:]
	return 1, nil
}

func (k *keyboard) Close() error { return nil }

func (k *keyboard) raise(e event) []byte {
	k.event = e
	return []byte{readline.CharEnter}
}

func (k *keyboard) take(size int) []byte {
	taken := k.waiting[:size:size]
	k.waiting = k.waiting[size:]
	return taken
}

// nextKey gives the bytes of a key for readline, or none for a key that is ignored.
func (k *keyboard) nextKey() []byte {
	for len(k.waiting) == 0 {
		select {
		case k.wanted <- struct{}{}:
		case <-k.cancel:
			return k.raise(cancelled)
		case chunk, open := <-k.chunks:
			if !open {
				return k.raise(hungUp)
			}
			k.waiting, k.settled = chunk, false
		}
	}
	if size := k.burst(); size > 0 {
		k.paste, k.bracketed = charset.Decode(k.take(size)), false
		return k.raise(pasted)
	}
	previous := k.previous
	switch k.previous = k.waiting[0]; k.waiting[0] {
	case readline.CharEsc:
		return k.escape()
	case '\t':
		return k.tab(previous)
	}
	for !utf8.FullRune(k.waiting) && k.gather(sequenceGap) {
		continue
	}
	_, size := utf8.DecodeRune(k.waiting)
	return k.translate(k.take(size))
}

func (k *keyboard) translate(key []byte) []byte {
	switch key[0] {
	case '\n':
		return k.raise(entered)
	case readline.CharInterrupt:
		return k.raise(dropped)
	case readline.CharDelete:
		return k.raise(ended)
	case readline.CharCtrlZ:
		return k.raise(suspended)
	case readline.CharLineStart, readline.CharLineEnd, readline.CharBackward, readline.CharForward,
		readline.CharPrev, readline.CharNext, readline.CharBckSearch, readline.CharFwdSearch, readline.CharBell,
		readline.CharBackspace, readline.CharCtrlH, readline.CharKill, readline.CharCtrlU, readline.CharCtrlW,
		readline.CharCtrlY, readline.CharCtrlL:
		return key
	}
	// Readline would insert any other control character, and take NUL for the end of the input.
	return []byte(withoutControls(charset.Decode(key)))
}

// burst gives the size of the text that is waiting, if that is more than anyone types at once.
func (k *keyboard) burst() int {
	size := 0
	for {
		for size < len(k.waiting) && isText(k.waiting[size]) {
			size++
		}
		mayGoOn := size == len(k.waiting) && (size > longestTyped || size > 1 && bytes.Contains(k.waiting, []byte("\n")))
		if !mayGoOn || k.settled || !k.gather(burstGap) {
			break
		}
	}
	if size > longestTyped || size > 1 && bytes.Contains(k.waiting[:size-1], []byte("\n")) {
		return size
	}
	return 0
}

func isText(b byte) bool { return b >= ' ' && b != readline.CharBackspace || b == '\n' || b == '\t' }

// tab tells a Tab key from a tab in a pasted line, which has more text right behind it.
func (k *keyboard) tab(previous byte) []byte {
	after := bytes.TrimLeft(k.waiting, "\t")
	endsName := previous > ' ' && len(after) > 0 && bytes.ContainsAny(after[:1], " )")
	if len(after) == 0 || after[0] < ' ' || after[0] == readline.CharBackspace || endsName {
		k.take(1)
		return k.raise(tabbed)
	}
	k.paste, k.bracketed = string(k.take(len(k.waiting)-len(after))), false
	return k.raise(pasted)
}

// escape takes a whole escape sequence, and lets through only those that readline knows.
func (k *keyboard) escape() []byte {
	for sequenceSize(k.waiting) == 0 {
		if !k.gather(sequenceGap) {
			k.waiting = nil
			return nil
		}
	}
	switch sequence := string(k.take(sequenceSize(k.waiting))); sequence {
	case pasteStart:
		return k.bracketedPaste()
	case deleteKey:
		return k.raise(deleted)
	case "\x1b[1~", "\x1b[7~":
		return []byte{readline.CharLineStart}
	case "\x1b[4~", "\x1b[8~":
		return []byte{readline.CharLineEnd}
	case "\x1b[1;5D", "\x1b[1;3D":
		return []byte("\x1bb")
	case "\x1b[1;5C", "\x1b[1;3C":
		return []byte("\x1bf")
	case "\x1bb", "\x1bf", "\x1bd", "\x1b\x7f":
		return []byte(sequence)
	default:
		if len(sequence) == 3 && bytes.ContainsAny([]byte(sequence[2:]), "ABCDFH") { // the arrows, End and Home
			return []byte(sequence)
		}
		return nil
	}
}

// sequenceSize gives the length of the escape sequence that keys starts with, or 0 if its end has not come.
func sequenceSize(keys []byte) int {
	switch {
	case len(keys) < 2:
		return 0
	case bytes.ContainsAny(keys[1:2], "bfd\x7f"):
		return 2
	case keys[1] != '[' && keys[1] != 'O':
		return 1
	}
	for i := 2; i < len(keys); i++ {
		if keys[i] >= '@' {
			return i + 1
		} else if keys[i] < ' ' {
			return i
		}
	}
	return 0
}

func (k *keyboard) bracketedPaste() []byte {
	for searched := 0; !bytes.Contains(k.waiting[searched:], []byte(pasteEnd)); {
		if searched = max(0, len(k.waiting)-len(pasteEnd)); !k.gather(pasteGap) {
			break
		}
	}
	text, rest, _ := bytes.Cut(k.waiting, []byte(pasteEnd))
	k.paste, k.bracketed, k.waiting = charset.Decode(text), true, rest
	return k.raise(pasted)
}
