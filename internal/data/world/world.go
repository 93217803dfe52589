// Package world is the meeting place of big-bang and whatever shows it: frames
// go out, and events come in. A world keeps no clock of its own, so the same
// events always give the same frames.
package world

import (
	"context"
	"time"

	"github.com/shido-scheme/shido/internal/data/drawing"
)

// A Screen opens a window for each world that a program starts.
type Screen interface {
	Open(setup Setup) (Window, error)
}

// Setup describes a world's window.
type Setup struct {
	Title         string
	Width, Height int           // these stay, whatever the size of later frames
	Tick          time.Duration // between ticks; 0 if the world has no clock
	Keys, Mouse   bool          // whether it has handlers for them
	Fullscreen    bool
	// CloseOnStop asks for the window to go, Linger after the world has ended.
	// Otherwise the last frame stays to be seen.
	CloseOnStop bool
	Linger      time.Duration
}

// A Window is used only by the goroutine that runs the program.
type Window interface {
	// Show replaces the frame, on a white ground.
	Show(frame *drawing.Drawing) error
	// Next waits for an event, or gives the error of ctx. A window that falls
	// behind should drop ticks and the mouse's moves rather than queue them.
	Next(ctx context.Context) (Event, error)
	// End is called once, when the world has stopped. A program that fails, or is
	// stopped, leaves its window open for the host to end.
	End()
}

// An Event is something that happens to a world.
type Event struct {
	Kind Kind `json:"kind"`
	// Name is a key's, as key=? takes it: "a", " ", "\r", "left", "wheel-up". For the
	// mouse it is "button-down", "button-up", "drag", "move", "enter" or "leave".
	// An event with any other name is dropped.
	Name string `json:"name,omitempty"`
	X    int    `json:"x,omitempty"`
	Y    int    `json:"y,omitempty"`
}

// A Kind is a kind of event.
type Kind string

// The kinds. Close is the user's closing of the window, which ends the world.
const (
	Tick    Kind = "tick"
	Key     Kind = "key"
	Release Kind = "release"
	Mouse   Kind = "mouse"
	Close   Kind = "close"
)
