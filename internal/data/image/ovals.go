package image

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/value"
)

// An oval is an ellipse around the origin, or a wedge of one.
type oval struct {
	radii point
	sweep float64 // in radians, anticlockwise from the right
	paint Paint
}

const fullTurn = 2 * math.Pi

// Ellipse makes an ellipse.
func Ellipse(width, height Real, paint Paint) *Picture {
	radii := point{width.Float / 2, height.Float / 2}
	return ofShape(&oval{radii, fullTurn, paint}, moved(radii), width, height)
}

// Wedge makes a slice of a circle.
func Wedge(radius, degrees float64, paint Paint) *Picture {
	slice := &oval{point{radius, radius}, Radians(degrees), paint}
	b := slice.bounds(unmoved(), unmoved())
	size := b.size().spot(true)
	return ofShape(slice, moved(b.low.times(-1)), size.X, size.Y)
}

func (o *oval) bounds(frame, turn affine) box {
	own := frame.after(scaled(o.radii.x, o.radii.y))
	whole := turn.after(own) // it maps the unit circle to the oval
	if o.sweep == fullTurn {
		reach := point{math.Hypot(whole.across.x, whole.down.x), math.Hypot(whole.across.y, whole.down.y)}
		if own.isUpright() && own.across.length() == own.down.length() {
			reach = point{own.across.length(), own.down.length()} // turning adds no rounding to a circle
		}
		return box{whole.origin.minus(reach), whole.origin.plus(reach)}
	}
	b := boxAround(whole.origin, whole.apply(point{1, 0}), whole.apply(polar(1, -o.sweep)))
	widest, tallest := math.Atan2(-whole.down.x, whole.across.x), math.Atan2(-whole.down.y, whole.across.y)
	for _, angle := range []float64{widest, widest + math.Pi, tallest, tallest + math.Pi} {
		if math.Mod(angle+fullTurn, fullTurn) < o.sweep {
			b = b.union(boxAround(whole.apply(polar(1, -angle))))
		}
	}
	return b
}

func (o *oval) trace(frame affine) (path, Paint) {
	whole := frame.after(scaled(o.radii.x, o.radii.y))
	if o.paint.Outline && o.paint.Pen == (Pen{}) {
		whole.origin = whole.origin.plus(point{0.5, 0.5})
	}
	arc := arcPath(o.sweep)
	if o.sweep < fullTurn {
		arc.segments = append(arc.segments, segment{})
	} else if halfWidth := math.Hypot(whole.across.x, whole.down.x); halfWidth > 0 {
		// Start from the right-hand end, so that an ellipse gives the same pixels however it was turned into place.
		right := whole.stretch(point{whole.across.x / halfWidth, whole.down.x / halfWidth})
		whole.across, whole.down = right, point{0, math.Abs(whole.area()) / halfWidth}
	}
	return arc.mapped(whole.apply), o.paint
}

func (*oval) cost() int64 { return 2 }

func (o *oval) same(other shape) bool {
	p, ok := other.(*oval)
	return ok && *o == *p
}

func (o *oval) weigh(c *value.Census) {
	if value.FirstSight(c, o) {
		c.Add(96)
	}
}
