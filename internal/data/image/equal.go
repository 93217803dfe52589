package image

import (
	"bytes"
	"fmt"
	goimage "image"
	"math"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/value"
)

// EqualCode implements table.Comparable.
func (p *Picture) EqualCode() uint64 {
	return math.Float64bits(p.Width.Round()+1)>>20 ^ math.Float64bits(p.Height.Round()+1)
}

// Equals implements table.Comparable. Two pictures are equal if they have the
// same size and pinhole, and draw the same pixels.
func (p *Picture) Equals(m *meter.Meter, other value.Object) (bool, error) {
	q, ok := other.(*Picture)
	if !ok || !p.hasSizeOf(q) {
		return false, nil
	}
	contrast, err := p.Contrast(m, q)
	return contrast == "" && err == nil, err
}

func (p *Picture) hasSizeOf(q *Picture) bool {
	return p.Width.Round() == q.Width.Round() && p.Height.Round() == q.Height.Round()
}

// Contrast implements differ.Opaque.
func (p *Picture) Contrast(m *meter.Meter, got value.Object) (string, error) {
	q, ok := got.(*Picture)
	switch {
	case !ok:
		return "expected a picture", nil
	case !p.hasSizeOf(q):
		return fmt.Sprintf("expected a picture of %.0f by %.0f, but got one of %.0f by %.0f",
			p.Width.Round(), p.Height.Round(), q.Width.Round(), q.Height.Round()), nil
	case p.HasPinhole != q.HasPinhole || !p.Pinhole.X.equals(q.Pinhole.X) || !p.Pinhole.Y.equals(q.Pinhole.Y):
		return "the pictures' pinholes are not the same", nil
	}
	if same, err := builtAlike(m, p, q); same || err != nil {
		return "", err
	}
	// An outline reaches one pixel past the right and bottom edges, and Racket looks there too.
	width, height := Exact(p.Width.Round()+1), Exact(p.Height.Round()+1)
	ours, err := p.Render(m, width, height)
	if err != nil {
		return "", err
	}
	theirs, err := q.Render(m, width, height)
	if err != nil {
		return "", err
	}
	if area := changedArea(ours, theirs); !area.Empty() {
		return fmt.Sprintf("the pictures have one size, but other pixels from x %d, y %d to x %d, y %d", area.Min.X, area.Min.Y, area.Max.X, area.Max.Y), nil
	}
	return "", nil
}

// changedArea gives the least rectangle that holds every pixel in which two grids of one size differ.
func changedArea(a, b *Pixels) (area goimage.Rectangle) {
	for y := range a.Rect.Dy() {
		ours, theirs := a.Pix[y*a.Stride:][:a.Stride], b.Pix[y*b.Stride:][:b.Stride]
		if bytes.Equal(ours, theirs) {
			continue
		}
		first, last := 0, len(ours)-1
		for ours[first] == theirs[first] {
			first++
		}
		for ours[last] == theirs[last] {
			last--
		}
		area = area.Union(goimage.Rect(first/4, y, last/4+1, y+1))
	}
	return area
}

// builtAlike reports whether two pictures have the same tree. It looks at each
// pair of parts once, however often the pictures use them.
func builtAlike(m *meter.Meter, p, q *Picture) (bool, error) {
	const worthRemembering, pairSize = 32, 48
	type pair struct{ p, q *Picture }
	seen := map[pair]bool{}
	for pairs := []pair{{p, q}}; len(pairs) > 0; {
		next := pairs[len(pairs)-1]
		pairs = pairs[:len(pairs)-1]
		if next.p == next.q || seen[next] {
			continue
		}
		if alike, err := next.p.resembles(m, next.q); !alike || err != nil {
			return false, err
		}
		if next.p.parts > worthRemembering {
			seen[next] = true
			m.Churn(pairSize)
		}
		for i, inner := range next.p.layers {
			pairs = append(pairs, pair{inner.picture, next.q.layers[i].picture})
		}
	}
	return true, nil
}

// resembles compares all that is drawn but the pictures in the layers.
func (p *Picture) resembles(m *meter.Meter, q *Picture) (bool, error) {
	if p.cropped != q.cropped || len(p.marks) != len(q.marks) || len(p.layers) != len(q.layers) ||
		p.cropped && (p.Width.Float != q.Width.Float || p.Height.Float != q.Height.Float) {
		return false, nil
	}
	for i, inner := range p.layers {
		if inner.frame != q.layers[i].frame {
			return false, nil
		}
	}
	cost := int64(1)
	for i, ours := range p.marks {
		theirs := q.marks[i]
		if ours.shape == nil && theirs.shape == nil {
			continue
		}
		if ours.shape == nil || ours.frame != theirs.frame || !ours.shape.same(theirs.shape) {
			return false, m.Step(cost)
		}
		cost += ours.shape.cost()
	}
	return true, m.Step(cost)
}
