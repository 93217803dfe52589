package editor

import (
	"bytes"
	"context"
	"io"
	"sync"
)

// An input is a program's standard input. When it runs dry, it asks the page for a line.
type input struct {
	out     *outbox
	arrived chan struct{}

	mutex sync.Mutex
	text  bytes.Buffer
	ended bool
}

// typed is what the person answers.
type typed struct {
	Text string `json:"text"`
	End  bool   `json:"end"`
}

func newInput(out *outbox) *input { return &input{out: out, arrived: make(chan struct{}, 1)} }

func (in *input) add(answer typed) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.text.WriteString(answer.Text)
	in.ended = in.ended || answer.End
	select {
	case in.arrived <- struct{}{}:
	default:
	}
}

// reset drops what an earlier program left unread.
func (in *input) reset() {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	in.text.Reset()
	in.ended = false
	select {
	case <-in.arrived:
	default:
	}
}

func (in *input) isReady() bool {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	return in.text.Len() > 0 || in.ended
}

// Wait implements port.Waiter.
func (in *input) Wait(ctx context.Context) error {
	if !in.isReady() {
		post(in.out, message{Type: "asks"}, struct{}{})
	}
	for !in.isReady() {
		select {
		case <-in.arrived:
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

// Read never waits, since the port calls Wait first.
func (in *input) Read(buffer []byte) (int, error) {
	in.mutex.Lock()
	defer in.mutex.Unlock()
	if in.text.Len() == 0 {
		return 0, io.EOF
	}
	return in.text.Read(buffer)
}
