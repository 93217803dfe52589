package world

import (
	"context"

	"github.com/shido-scheme/shido/internal/data/drawing"
)

// A Script is a Screen that plays given events, and keeps what it is shown.
// When the events run out, it closes the window.
type Script struct {
	Events []Event // those still to come

	Setup  Setup
	Frames []*drawing.Drawing
	Ended  bool
}

// Open implements Screen.
func (s *Script) Open(setup Setup) (Window, error) {
	s.Setup, s.Ended = setup, false
	return s, nil
}

// Show implements Window.
func (s *Script) Show(frame *drawing.Drawing) error {
	s.Frames = append(s.Frames, frame)
	return nil
}

// Next implements Window.
func (s *Script) Next(context.Context) (Event, error) {
	if len(s.Events) == 0 {
		return Event{Kind: Close}, nil
	}
	event := s.Events[0]
	s.Events = s.Events[1:]
	return event, nil
}

// End implements Window.
func (s *Script) End() { s.Ended = true }
