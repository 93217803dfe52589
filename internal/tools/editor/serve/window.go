package serve

import (
	"context"
	"io/fs"
	"time"

	"github.com/shido-scheme/shido/internal/data/drawing"
	"github.com/shido-scheme/shido/internal/data/world"
	"github.com/shido-scheme/shido/internal/tools/editor"
)

// A Screen plays the worlds of a command line in a browser. It starts its server for the first of them.
type Screen struct {
	Page  fs.FS
	Visit func(address string) // sends the user there

	server  *Server
	arrived chan *editor.Conversation
	page    *editor.Conversation // nil until one has arrived, and after it has closed
}

// Open implements world.Screen.
func (s *Screen) Open(setup world.Setup) (world.Window, error) {
	if s.server == nil {
		s.arrived = make(chan *editor.Conversation, 1)
		server := &Server{page: s.Page, setup: editor.Setup{Mode: editor.Window}, converse: s.converse}
		if err := server.start(); err != nil {
			return nil, err
		}
		s.server = server
	}
	w := &window{screen: s, setup: setup}
	if s.page == nil || s.page.IsClosed() {
		s.Visit(s.server.Address())
		return w, nil
	}
	return w, w.attach()
}

func (s *Screen) converse(send func([]byte)) *editor.Conversation {
	c := editor.NewWindow(send)
	select {
	case s.arrived <- c:
	default: // one page waits already
	}
	return c
}

// A window holds its world still until the page has arrived.
type window struct {
	screen *Screen
	setup  world.Setup
	frame  *drawing.Drawing
	shown  world.Window
}

func (w *window) attach() (err error) {
	if w.shown, err = w.screen.page.Screen().Open(w.setup); err != nil || w.frame == nil {
		return err
	}
	return w.shown.Show(w.frame)
}

func (w *window) await(ctx context.Context) error {
	for w.shown == nil {
		select {
		case w.screen.page = <-w.screen.arrived:
			if !w.screen.page.IsClosed() {
				return w.attach()
			}
		case <-ctx.Done():
			return ctx.Err()
		}
	}
	return nil
}

func (w *window) Show(frame *drawing.Drawing) error {
	if w.frame = frame; w.shown == nil {
		return nil
	}
	return w.shown.Show(frame)
}

func (w *window) Next(ctx context.Context) (world.Event, error) {
	if err := w.await(ctx); err != nil {
		return world.Event{}, err
	}
	return w.shown.Next(ctx)
}

// End gives a page a moment to arrive, for a world that was over at once.
func (w *window) End() {
	ctx, cancel := context.WithTimeout(context.Background(), 5*time.Second)
	defer cancel()
	if w.await(ctx) == nil {
		w.shown.End()
	}
}
