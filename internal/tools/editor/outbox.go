package editor

import (
	"bytes"
	"encoding/json"
	"sync"
	"time"
	"unicode/utf8"

	"github.com/shido-scheme/shido/internal/data/drawing"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/tools/page"
)

// In each beat the page gets one frame, and about as much output as it can lay out.
// A program that writes more must wait.
const (
	beat         = 16 * time.Millisecond
	bytesPerBeat = 8 << 10
	lineCost     = 24   // in bytes
	pictureCost  = 2048 // beside its own size
)

// A character from firstMark on stands for a picture. The page keeps only so many.
const firstMark, marks = 0xF0000, 4096

// An outbox sends messages in order, and paces those of which a program can make any number.
type outbox struct {
	send func([]byte)

	mutex    sync.Mutex
	stream   string // of text
	text     []byte
	pictures map[int]page.Picture
	marked   int
	frame    *drawing.Drawing
	cost     int // of the output in this beat
	beating  bool
}

type output struct {
	Stream   string               `json:"stream"`
	Text     string               `json:"text"`
	Pictures map[int]page.Picture `json:"pictures,omitempty"`
}

// post sends a message after all that waits.
func post[Body any](o *outbox, m message, body Body) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.flush()
	o.send(encode(m, body))
}

func encode[Body any](m message, body Body) []byte {
	var err error
	if m.Body, err = json.Marshal(body); err != nil {
		m.Error = err.Error()
	}
	data, _ := json.Marshal(m) // its body is JSON already
	return data
}

func (o *outbox) fail(request message, err error) {
	post(o, message{Type: "reply", ID: request.ID, Error: err.Error()}, struct{}{})
}

func (o *outbox) flush() {
	whole := len(o.text) - unfinishedRune(o.text)
	if whole > 0 || o.pictures != nil {
		o.send(encode(message{Type: "output"}, output{o.stream, string(o.text[:whole]), o.pictures}))
		o.text, o.pictures = append(o.text[:0], o.text[whole:]...), nil
	}
	if o.frame != nil {
		o.send(encode(message{Type: "frame"}, o.frame))
		o.frame = nil
	}
}

// unfinishedRune gives the number of bytes at the end that only begin a character.
func unfinishedRune(text []byte) int {
	for size := 1; size < utf8.UTFMax && size <= len(text); size++ {
		if tail := text[len(text)-size:]; utf8.RuneStart(tail[0]) && !utf8.FullRune(tail) {
			return size
		}
	}
	return 0
}

// soon sends what waits now, or else at the end of this beat.
func (o *outbox) soon() {
	if o.beating {
		return
	}
	o.flush()
	o.beating = true
	time.AfterFunc(beat, func() {
		o.mutex.Lock()
		defer o.mutex.Unlock()
		o.beating, o.cost = false, 0
		if len(o.text) > unfinishedRune(o.text) || o.frame != nil {
			o.soon()
		}
	})
}

// write takes as much of a text as fits a beat, and reports whether the writer should pause.
func (o *outbox) write(stream string, text []byte) (taken int, full bool) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if stream != o.stream {
		o.flush()
	}
	text = text[:min(len(text), bytesPerBeat/8)]
	o.stream, o.text = stream, append(o.text, text...)
	o.cost += len(text) + lineCost*bytes.Count(text, []byte("\n"))
	o.soon()
	return len(text), o.cost >= bytesPerBeat
}

func (o *outbox) show(frame *drawing.Drawing) {
	o.mutex.Lock()
	defer o.mutex.Unlock()
	o.frame = frame
	o.soon()
}

// mark is a printer's Substitute: it sends a picture, and gives the character that stands for it.
func (o *outbox) mark(v value.Value) string {
	picture, isPicture := pictureOf(v)
	if !isPicture {
		return ""
	}
	o.mutex.Lock()
	defer o.mutex.Unlock()
	if o.pictures == nil {
		o.pictures = map[int]page.Picture{}
	}
	o.marked = (o.marked + 1) % marks
	o.pictures[o.marked] = picture
	o.cost += pictureCost + len(picture.URL)
	return string(rune(firstMark + o.marked))
}

func pictureOf(v value.Value) (picture page.Picture, isPicture bool) {
	var gallery page.Gallery
	if gallery.Mark(v) == "" {
		return picture, false
	}
	return gallery.Pictures()[0], true
}

// A stream is one kind of text in the page's transcript.
type stream struct {
	out     *outbox
	name    string
	stopped func() error // may be nil
}

func (s stream) Write(text []byte) (written int, err error) {
	for written < len(text) && err == nil {
		taken, full := s.out.write(s.name, text[written:])
		if written += taken; full {
			time.Sleep(beat)
			if s.stopped != nil {
				err = s.stopped()
			}
		}
	}
	return written, err
}
