package image

import (
	"errors"
	"math"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/data/number"
	"github.com/shido-scheme/shido/internal/data/value"
)

// Saved makes the picture that DrRacket wrote into a program as a list of its
// shapes, its measures and its pinhole. Each record there is a vector that
// starts with struct:NAME. Interpreters may share the picture.
func Saved(datum value.Value) (*Picture, error) {
	var r savedReader
	if count, proper := datum.Length(); !proper || count < 2 {
		return nil, errSaved
	}
	parts := slices.Collect(datum.Items())
	r.shape(parts[0], unmoved())
	measures := r.fields(parts[1], "bb", 3)
	p := &Picture{
		Width: r.real(measures[0]), Height: r.real(measures[1]), Baseline: r.real(measures[2]),
		marks: r.marks, parts: float64(len(r.marks)),
	}
	if p.HasPinhole = len(parts) > 2 && parts[2].IsTrue(); p.HasPinhole {
		p.Pinhole = r.spot(parts[2])
	}
	if r.damaged || p.Width.Float < 0 || p.Height.Float < 0 {
		return nil, errSaved
	}
	return p, nil
}

var errSaved = errors.New("not a saved picture")

// A savedReader goes on after damage, with zeros for what is missing.
type savedReader struct {
	marks   []mark
	damaged bool
}

func recordName(v value.Value) string {
	if !v.Is(value.KindVector) || len(v.Slots()) == 0 {
		return ""
	}
	return strings.TrimPrefix(wordOf(v.Slots()[0]), "struct:")
}

func wordOf(v value.Value) string {
	switch {
	case v.Is(value.KindSymbol):
		return v.Symbol().String()
	case v.Is(value.KindString):
		return v.Text()
	}
	return ""
}

func (r *savedReader) fields(v value.Value, name string, count int) []value.Value {
	if recordName(v) != name || len(v.Slots()) <= count {
		r.damaged = true
		return make([]value.Value, count)
	}
	return v.Slots()[1:]
}

func (r *savedReader) real(v value.Value) Real {
	if !number.IsRational(v) || math.IsInf(number.ToFloat(v), 0) {
		r.damaged = true
		return Real{}
	}
	return RealOf(v)
}

func (r *savedReader) float(v value.Value) float64 { return r.real(v).Float }

func (r *savedReader) spot(v value.Value) Spot {
	f := r.fields(v, "point", 2)
	return Spot{r.real(f[0]), r.real(f[1])}
}

func (r *savedReader) pull(strength, angle value.Value) Pull {
	return Pull{r.float(strength), r.float(angle)}
}

func (r *savedReader) corners(list value.Value) (all []Corner) {
	if count, proper := list.Length(); !proper || count < 3 {
		r.damaged = true
		return make([]Corner, 3)
	}
	for v := range list.Items() {
		if recordName(v) == "point" {
			all = append(all, Corner{At: r.spot(v)})
			continue
		}
		f := r.fields(v, "pulled-point", 6)
		all = append(all, Corner{Spot{r.real(f[2]), r.real(f[3])}, r.pull(f[0], f[1]), r.pull(f[4], f[5])})
	}
	return all
}

// paint takes a mode, which is a word or an opacity, and a colour or pen.
func (r *savedReader) paint(mode, color value.Value) Paint {
	paint := Paint{Outline: wordOf(mode) == "outline"}
	if recordName(color) == "pen" {
		f := r.fields(color, "pen", 5)
		color, paint.Pen = f[0], Pen{r.float(f[1]), wordOf(f[2]), wordOf(f[3]), wordOf(f[4])}
		r.damaged = r.damaged || paint.Pen.Width < 0 || !slices.Contains(PenCaps(), paint.Pen.Cap) || !slices.Contains(PenJoins(), paint.Pen.Join)
	}
	var named bool
	if paint.Color, named = ColorNamed(wordOf(color)); !named {
		f := r.fields(color, "color", 4)
		part := func(i int) uint8 { return uint8(int(r.float(f[i]))) }
		paint.Color = Color{R: part(0), G: part(1), B: part(2), A: part(3)}
	}
	if mode.IsFixnum() {
		paint.Color = Faded(paint.Color, uint8(mode.Fixnum()))
	}
	return paint
}

// shape recurses no deeper than brackets may nest in a program's text.
func (r *savedReader) shape(v value.Value, frame affine) {
	switch name := recordName(v); name {
	case "overlay":
		f := r.fields(v, name, 2)
		r.shape(f[1], frame)
		r.shape(f[0], frame)
	case "translate":
		f := r.fields(v, name, 3)
		r.shape(f[2], frame.after(moved(point{r.float(f[0]), r.float(f[1])})))
	case "scale":
		f := r.fields(v, name, 3)
		r.shape(f[2], frame.after(scaled(r.float(f[0]), r.float(f[1]))))
	case "crop":
		f := r.fields(v, name, 2)
		edge := r.corners(f[0])
		origin := edge[0].At.point()
		onto := affine{edge[1].At.point().minus(origin), edge[len(edge)-1].At.point().minus(origin), origin}
		r.marks = append(r.marks, mark{window{point{1, 1}}, frame.after(onto)})
		r.shape(f[1], frame)
		r.marks = append(r.marks, mark{})
	default:
		leaf := r.leaf(v, name)
		r.marks = append(r.marks, mark{leaf.shape, frame.after(leaf.frame)})
	}
}

func (r *savedReader) leaf(v value.Value, name string) mark {
	switch name {
	case "polygon":
		f := r.fields(v, name, 3)
		return mark{&figure{cornersPath(r.corners(f[0])), r.paint(f[1], f[2])}, unmoved()}
	case "line-segment":
		f := r.fields(v, name, 3)
		return mark{Straight(r.spot(f[0]), r.spot(f[1]), r.paint(value.Intern("outline").Value(), f[2])).figure, unmoved()}
	case "curve-segment":
		f := r.fields(v, name, 8)
		return mark{Curve(r.spot(f[0]), r.spot(f[3]), r.pull(f[2], f[1]), r.pull(f[5], f[4]), r.paint(f[6], f[7])).figure, unmoved()}
	case "ellipse":
		f := r.fields(v, name, 5)
		o := &oval{point{r.float(f[0]) / 2, r.float(f[1]) / 2}, fullTurn, r.paint(f[3], f[4])}
		if len(f) > 5 && f[5].IsTrue() {
			o.sweep = min(Radians(max(r.float(f[5]), slack)), fullTurn)
		}
		return mark{o, rotation(r.float(f[2]))}
	case "text":
		f := r.fields(v, name, 10)
		font := Font{max(1, min(r.float(f[4]), 255)), FamilyNamed(wordOf(f[6])), wordOf(f[8]) == "bold", wordOf(f[7]) != "normal", f[9].IsTrue()}
		return centred(Text(wordOf(f[0]), font, r.paint(value.False, f[3]).Color), r.float(f[1]), 1, r.float(f[2]))
	case "flip":
		f := r.fields(v, name, 2)
		if f[0].IsTrue() {
			return r.bitmap(f[1], -1)
		}
		return r.bitmap(f[1], 1)
	}
	return r.bitmap(v, 1)
}

// bitmap takes -1 for one that is upside down.
func (r *savedReader) bitmap(v value.Value, upright float64) mark {
	f := r.fields(v, "bitmap", 4)
	if f[0].Is(value.KindVector) && len(f[0].Slots()) == 2 && f[0].Slots()[0].Is(value.KindBytes) {
		if p, err := Pasted(string(f[0].Slots()[0].Bytes().Data), r.float(f[0].Slots()[1])); err == nil {
			return centred(p, r.float(f[1]), r.float(f[2]), upright*r.float(f[3]))
		}
	}
	r.damaged = true
	return mark{}
}

// centred gives the one mark of p, stretched and turned about its middle, which becomes the origin.
func centred(p *Picture, degrees, across, down float64) mark {
	toMiddle := moved(p.At(AtMiddle, AtMiddle).point().times(-1))
	return mark{p.marks[0].shape, rotation(degrees).after(scaled(across, down)).after(toMiddle).after(p.marks[0].frame)}
}
