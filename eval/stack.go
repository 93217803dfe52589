package eval

import (
	"slices"
	"sync"

	"github.com/shido-scheme/shido/internal/value"
)

// The stack is one segment, where frames run, above a chain of chunks, where
// they wait. A frame holds no address of the stack, so it can move.
//
// A small segment grows by copying. A full-sized one becomes a chunk as it is.
const (
	firstSegment = 128 // slots
	fullSegment  = 32 << 10

	// returnBatch is about how many slots come back from a shared chunk at once.
	returnBatch = 24
)

// A chunk is frames that wait for a result.
type chunk struct {
	slots []value.Value
	link  value.Value // of the frame that was above them
	below *chunk
	// A shared chunk belongs to a continuation, so its frames run only as copies.
	shared bool
}

// stub makes a call instruction that stands in the link of a frame which no
// bytecode called. Returning to it runs op, with the result in the last register.
func stub(op opcode, size register) *instruction {
	here := &site{live: size + value.Size, clause: &clause{frameSize: size + 2*argumentRegister}}
	return &(&[2]instruction{{op: opCall, a: size, c: size + value.Size, site: here}, {op: op, site: here}})[0]
}

// bottom is the caller of a segment's lowest frame.
var bottom = sync.OnceValue(func() *instruction { return stub(opUnderflow, 0) })

func (m *Machine) slot(fp *value.Value) int { return value.Distance(&m.segment[0], fp) / value.Size }

func (m *Machine) useSegment(segment []value.Value, frame int) {
	m.segment, m.fp, m.limit = segment, &segment[frame], &segment[len(segment)-1]
}

func (m *Machine) newSegment(slots int) []value.Value {
	if spare := m.spare; len(spare) >= slots {
		m.spare = nil
		return spare
	}
	m.context.Allocated += int64(slots) * value.Size
	m.context.Expedite()
	return make([]value.Value, slots)
}

// retire keeps a segment for the next that is needed, since a loop may cross the same boundary again and again.
func (m *Machine) retire(segment []value.Value) {
	if len(segment) > len(m.spare) && len(segment) <= fullSegment {
		m.spare = segment
	}
}

// ensure makes room for the open frame to have a size.
func (m *Machine) ensure(size register) {
	if value.Distance(m.fp, m.limit) >= int(size) {
		return
	}
	frame, needed := m.slot(m.fp), int(size/value.Size)+1
	if len(m.segment) < fullSegment || frame == 0 {
		larger := m.newSegment(max(min(4*len(m.segment), fullSegment), frame+needed))
		copy(larger, m.segment[:frame+1])
		m.useSegment(larger, frame)
		return
	}
	m.below = &chunk{slots: m.segment[:frame], link: *m.fp, below: m.below}
	m.useSegment(m.newSegment(max(fullSegment, needed)), 0)
	*m.fp = value.Raw(bottom(), m.below.link.Fixnum())
}

// capture gives all the frames below the open one, which moves to the bottom of
// the segment. Each frame is copied once, however many continuations hold it.
func (m *Machine) capture(into *chunk) *chunk {
	if frame := m.slot(m.fp); frame > 0 {
		*into = chunk{slots: slices.Clone(m.segment[:frame]), link: *m.fp, below: m.below}
		m.context.Allocated += int64(frame) * value.Size
		m.reinstate(into, depthOf(m.fp))
	}
	for c := m.below; c != nil && !c.shared; c = c.below {
		c.shared = true
	}
	return m.below
}

// reinstate drops the whole stack, and opens a frame that returns to the given ones.
func (m *Machine) reinstate(frames *chunk, depth int64) {
	m.below, m.fp = frames, &m.segment[0]
	*m.fp = value.Raw(bottom(), depth)
}

// underflow passes a result from the segment's lowest frame to the chunk below.
func (m *Machine) underflow() error {
	result, c := *at(m.fp, closureRegister), m.below
	switch {
	case c == nil:
		return errFinished
	case c.shared:
		m.copyBack(c)
	default:
		m.retire(m.segment)
		m.useSegment(c.slots[:cap(c.slots)], len(c.slots))
		m.below = c.below
	}
	*m.fp = c.link
	m.leave(result)
	return nil
}

// copyBack copies the top few frames of a shared chunk into the segment.
func (m *Machine) copyBack(c *chunk) {
	start, link, needed := len(c.slots), &c.link, 0
	for start > 0 && len(c.slots)-start < returnBatch {
		caller := callerOf(link)
		start -= int(caller.a / value.Size)
		needed = max(needed, start+int(caller.site.clause.frameSize/value.Size))
		link = &c.slots[start]
	}
	m.ensure(register(needed-start) * value.Size)
	copy(m.segment, c.slots[start:])
	if m.below = c.below; start > 0 {
		m.below = &chunk{slots: c.slots[:start], link: *link, below: c.below, shared: true}
		*m.fp = value.Raw(bottom(), depthOf(link))
	}
	m.fp = &m.segment[len(c.slots)-start]
}

// eachFrame visits frames from the innermost out, with the call that each is
// waiting for, for as long as visit gives true.
func (c *chunk) eachFrame(visit func(fp *value.Value, waiting *instruction) bool) {
	for ; c != nil; c = c.below {
		for start, link := len(c.slots), &c.link; start > 0; link = &c.slots[start] {
			waiting := callerOf(link)
			start -= int(waiting.a / value.Size)
			if !visit(&c.slots[start], waiting) {
				return
			}
		}
	}
}
