package eval

import (
	"sync"

	"github.com/shido-scheme/shido/internal/data/value"
)

// The stack is one segment, where frames run, above a chain of chunks, where
// they wait. A frame holds no address of the stack, so it can move.
//
// A small segment grows by copying. A full-sized one becomes a chunk as it is.
const (
	firstSegment = 32  // slots
	keptSegment  = 128 // the most that a machine keeps between runs
	fullSegment  = 32 << 10

	// maxBatch is about how many slots at most come back from a shared chunk at once.
	maxBatch = 64

	chunkSize = 48 // bytes, without the slots
)

// A chunk is frames that wait for a result, and then the link of the frame that was above them.
type chunk struct {
	slots []value.Value
	below frames
	// A shared chunk belongs to a continuation, so its frames run only as copies.
	shared bool
}

// frames is the waiting frames from some place down. The zero frames is none.
type frames struct {
	chunk *chunk
	top   int // the slot with the link into the newest of them
}

func (c *chunk) all() frames { return frames{c, len(c.slots) - 1} }

// from gives the frames of f's chunk from a link down, and all below those.
func (f frames) from(top int) frames {
	if top == 0 {
		return f.chunk.below
	}
	return frames{f.chunk, top}
}

// stub makes a call instruction that stands in the link of a frame which no
// bytecode called. Returning to it runs op, with the result in the last register.
func stub(op opcode, size register) *instruction {
	here := &site{live: size + value.Size, clause: &clause{frameSize: size + 2*argumentRegister}}
	return &(&[2]instruction{{op: opCall, a: size, c: size + value.Size, site: here}, {op: op, site: here}})[0]
}

// bottom is the caller of a segment's lowest frame.
var bottom = sync.OnceValue(func() *instruction { return stub(opUnderflow, 0) })

func (r *run) slot(fp *value.Value) int {
	return int(uint(value.Distance(&r.segment[0], fp)) / value.Size)
}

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
	full, depth := &chunk{slots: m.segment[:frame+1], below: m.below}, depthOf(m.fp)
	m.useSegment(m.newSegment(max(fullSegment, needed)), 0)
	m.reinstate(full.all(), depth)
}

// capture gives all the frames below the open one, which moves to the bottom of
// the segment. Each frame is copied once, however many continuations hold it.
// The copies go into the given chunk, which must have just the slots for them.
//
// They keep nothing that they will not use, or each continuation that a loop
// captures could keep the one before it alive. See release for withArguments.
func (m *Machine) capture(into *chunk, withArguments bool) frames {
	m.share()
	if into == nil {
		return m.below
	}
	copy(into.slots, m.segment)
	into.below, into.shared = m.below, true
	for fp := &into.slots[len(into.slots)-1]; fp != &into.slots[0]; {
		waiting := callerOf(fp)
		fp = value.Back(fp, waiting.a)
		m.releaseWaiting(fp, waiting, withArguments)
	}
	m.context.Allocated += chunkSize + int64(cap(into.slots))*value.Size
	m.reinstate(into.all(), depthOf(m.fp))
	return m.below
}

// newChunk makes a chunk for capture, or gives nil if the segment has no frames for it.
func (m *Machine) newChunk() *chunk {
	if frame := m.slot(m.fp); frame > 0 {
		return &chunk{slots: make([]value.Value, frame+1)}
	}
	return nil
}

// share marks the frames below the segment as a continuation's.
func (m *Machine) share() {
	for c := m.below.chunk; c != nil && !c.shared; c = c.below.chunk {
		c.shared = true
	}
}

// copySlots is quicker than copy for the few slots of a frame. It may copy downwards over itself.
func copySlots(to, from *value.Value, count int) {
	for to.Set(*from); count > 1; count-- {
		to, from = at(to, value.Size), at(from, value.Size)
		to.Set(*from)
	}
}

// reinstate drops the whole stack, and opens a frame that returns to the given ones.
func (m *Machine) reinstate(below frames, depth int64) {
	m.below, m.fp, m.batch = below, &m.segment[0], 1
	m.fp.Set(value.Raw(m.bottom, depth))
}

// returnBelow passes a result from the segment's lowest frame to the frames below.
func (m *Machine) returnBelow(result value.Value) error {
	if m.below.chunk == nil {
		*at(m.fp, closureRegister) = result
		return errFinished
	}
	m.returnToChunk(result)
	return nil
}

func (m *Machine) returnToChunk(result value.Value) {
	if c := m.below.chunk; c.shared {
		m.copyBack()
	} else {
		m.retire(m.segment)
		m.useSegment(c.slots[:cap(c.slots)], m.below.top)
		m.below = c.below
	}
	m.leave(result)
}

// copyBack copies the top frames of a shared chunk into the segment. At first
// that is one, since the next capture would have to copy any others again.
func (m *Machine) copyBack() {
	top := &m.below.chunk.slots[m.below.top]
	start, count, room := top, 0, register(0)
	for count < m.below.top && count < m.batch {
		caller := callerOf(start)
		start, count = value.Back(start, caller.a), count+int(uint32(caller.a)/value.Size)
		room = max(room+caller.a, caller.site.clause.frameSize)
	}
	if !value.Reaches(m.fp, room, m.limit) {
		m.ensure(room)
	}
	m.fp.Set(value.Raw(m.bottom, depthOf(start)))
	copySlots(at(m.fp, value.Size), at(start, value.Size), count)
	m.fp, m.below, m.batch = at(m.fp, register(count*value.Size)), m.below.from(m.below.top-count), min(2*m.batch, maxBatch)
}

// framesBelow gives the frames below one of the segment, to look at and not to keep.
func (r *run) framesBelow(fp *value.Value) frames {
	if fp == &r.segment[0] {
		return r.below
	}
	return (&chunk{slots: r.segment[:r.slot(fp)+1], below: r.below}).all()
}

// each visits frames from the innermost out, with the call that each is waiting
// for, for as long as visit gives true.
func (f frames) each(visit func(fp *value.Value, waiting *instruction) bool) {
	for ; f.chunk != nil; f = f.chunk.below {
		for f.top > 0 {
			waiting := callerOf(&f.chunk.slots[f.top])
			f.top -= int(waiting.a / value.Size)
			if !visit(&f.chunk.slots[f.top], waiting) {
				return
			}
		}
	}
}
