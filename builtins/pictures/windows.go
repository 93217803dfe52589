package pictures

import (
	"cmp"
	"time"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/image"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/data/world"
)

// A window is one that big-bang has open. Only prelude/2htdp/universe.scm holds it.
type window struct {
	value.Header
	world.Window
}

// TypeName implements value.Object.
func (*window) TypeName() string { return "window" }

// Weigh implements value.Object.
func (*window) Weigh(c *value.Census) { c.Add(64) }

func windowOf(v value.Value) *window {
	w, _ := value.As[*window](v)
	return w
}

func windows() []native.Primitive {
	return []native.Primitive{
		{
			Signature: "(%has-screen?)", Help: "Whether a world can have a window.",
			Fn: func(c *native.Context, _ native.Args) (value.Value, error) { return value.Bool(c.Screen != nil), nil },
		},
		{
			Signature: "(%note text)", Help: "Tells the user something, outside the program's own output.",
			Fn: func(c *native.Context, a native.Args) (value.Value, error) {
				c.Note(&source.Diagnostic{Severity: source.Note, Message: a[0].Text()})
				return value.Void, nil
			},
		},
		{
			Signature: "(%open-window title width height tick keys? mouse? fullscreen? linger)",
			Help:      "Opens a world's window. The tick and the linger are seconds, or #f.", Fn: openWindow,
		},
		{
			Signature: "(%show window image)", Help: "Makes an image the window's frame.",
			Fn: func(c *native.Context, a native.Args) (value.Value, error) {
				frame, err := pictureOf(a[1]).Drawing(&c.Meter)
				if err != nil {
					return value.Void, err
				}
				return value.Void, screenError(c, windowOf(a[0]).Show(frame))
			},
		},
		{Signature: "(%next-event window)", Help: "Waits for an event, and gives its kind, name, x and y.", Fn: nextEvent},
		{
			Signature: "(%end-window window)", Help: "Tells the window that its world has stopped.",
			Fn: func(_ *native.Context, a native.Args) (value.Value, error) {
				windowOf(a[0]).End()
				return value.Void, nil
			},
		},
	}
}

func flush(c *native.Context) {
	if c.Flush != nil {
		_ = c.Flush() // the program's next write meets the same error
	}
}

func openWindow(c *native.Context, a native.Args) (value.Value, error) {
	const stepsToOpen = 1000
	width, height, err := image.PixelSize(image.RealOf(a[1]), image.RealOf(a[2]))
	if err = cmp.Or(err, c.Step(stepsToOpen)); err != nil {
		return value.Void, err
	}
	opened, err := c.Screen.Open(world.Setup{
		Title: a[0].Text(), Width: width, Height: height, Tick: duration(a[3]), Keys: a[4].IsTrue(), Mouse: a[5].IsTrue(),
		Fullscreen: a[6].IsTrue(), CloseOnStop: a[7].IsTrue(), Linger: duration(a[7]),
	})
	if err != nil {
		return value.Void, screenError(c, err)
	}
	return value.Of(&window{Window: opened}), nil
}

func duration(seconds value.Value) time.Duration {
	const longest = 1e9
	if !seconds.IsTrue() {
		return 0
	}
	return max(time.Millisecond, time.Duration(min(floatOf(seconds), longest)*float64(time.Second)))
}

func nextEvent(c *native.Context, a native.Args) (value.Value, error) {
	flush(c)
	event, err := windowOf(a[0]).Next(c.Context())
	if err != nil {
		return value.Void, screenError(c, err)
	}
	kind := value.Intern(string(event.Kind)).Value()
	if (event.Kind == world.Key || event.Kind == world.Release) && !isKey(event.Name) || event.Kind == world.Mouse && !isMouseEvent(event.Name) {
		kind = value.False
	}
	return value.Values(kind, value.ImmutableString(event.Name), value.Int(event.X), value.Int(event.Y)), c.Check()
}

func screenError(c *native.Context, err error) error {
	if err == nil {
		return nil
	}
	failure := fault.New(fault.Fail, "the window failed: %v", err).By("big-bang")
	failure.Cause = err
	return cmp.Or(c.Check(), error(failure))
}
