package editor

import (
	"context"
	"time"

	"github.com/shido-scheme/shido/internal/data/drawing"
	"github.com/shido-scheme/shido/internal/data/world"
)

// A screen plays one world at a time in the page. It keeps the clock itself, so
// a slow world loses ticks rather than queue them.
type screen struct {
	out    *outbox
	events chan world.Event
	closed chan struct{}

	tick time.Duration
	due  time.Time
}

type windowSetup struct {
	Title      string `json:"title"`
	Width      int    `json:"width"`
	Height     int    `json:"height"`
	Keys       bool   `json:"keys"`
	Mouse      bool   `json:"mouse"`
	Fullscreen bool   `json:"fullscreen"`
	CloseAfter *int64 `json:"closeAfter,omitempty"` // milliseconds after the end
}

func newScreen(out *outbox) *screen {
	return &screen{out: out, events: make(chan world.Event, 256), closed: make(chan struct{})}
}

// Screen gives the page as a place to play worlds. They end when the conversation is closed.
func (c *Conversation) Screen() world.Screen { return c.screen }

// IsClosed reports whether the page has gone.
func (c *Conversation) IsClosed() bool {
	select {
	case <-c.screen.closed:
		return true
	default:
		return false
	}
}

func (s *screen) add(event world.Event) {
	if isMove := event.Name == "move" || event.Name == "drag"; isMove && len(s.events) > 1 {
		return
	}
	select {
	case s.events <- event:
	default: // the world has stopped listening
	}
}

func (s *screen) close() { close(s.closed) }

func (s *screen) Open(setup world.Setup) (world.Window, error) {
	for len(s.events) > 0 {
		<-s.events
	}
	s.tick, s.due = setup.Tick, time.Now().Add(setup.Tick)
	sent := windowSetup{Title: setup.Title, Width: setup.Width, Height: setup.Height, Keys: setup.Keys, Mouse: setup.Mouse, Fullscreen: setup.Fullscreen}
	if setup.CloseOnStop {
		sent.CloseAfter = new(setup.Linger.Milliseconds())
	}
	post(s.out, message{Type: "window"}, sent)
	return s, nil
}

func (s *screen) Show(frame *drawing.Drawing) error {
	s.out.show(frame)
	return nil
}

func (s *screen) Next(ctx context.Context) (world.Event, error) {
	var ticks <-chan time.Time
	if s.tick > 0 {
		ticks = time.After(time.Until(s.due))
	}
	select {
	case event := <-s.events:
		return event, nil
	case now := <-ticks:
		if s.due = s.due.Add(s.tick); now.Sub(s.due) > 2*s.tick {
			s.due = now
		}
		return world.Event{Kind: world.Tick}, nil
	case <-s.closed:
		return world.Event{Kind: world.Close}, nil
	case <-ctx.Done():
		return world.Event{}, ctx.Err()
	}
}

func (s *screen) End() { post(s.out, message{Type: "ended"}, struct{}{}) }
