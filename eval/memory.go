package eval

import (
	"math"

	"github.com/shido-scheme/shido/internal/data/value"
)

// sweepInterval is how many polls pass between two sweeps.
const sweepInterval = 256

// measure gives the bytes that the machine keeps alive.
func (m *Machine) measure() (int64, error) {
	m.tidyAll()
	live, err := m.census()
	if err == nil && live > m.context.Limits().Memory/2 && m.tidyAll() {
		return m.census()
	}
	return live, err
}

func (m *Machine) tidyAll() bool {
	for i := range m.paused {
		m.tidy(&m.paused[i], math.MaxInt)
	}
	return m.tidy(&m.run, math.MaxInt)
}

func (m *Machine) census() (int64, error) {
	var census value.Census
	for _, c := range m.cells {
		census.Add(cellSize, c.value, c.global.Name.Value())
	}
	m.context.Weigh(&census)
	if m.pc == nil {
		census.Add(0, m.attempt.args...)
	}
	m.weigh(&census)
	for i := range m.paused {
		m.paused[i].weigh(&census)
	}
	return census.Total(m.context.Check)
}

func (r *run) weigh(census *value.Census) {
	if r.fp == nil {
		return
	}
	census.Add(len(r.segment)*value.Size, r.segment[:r.liveSlots()]...)
	census.Add(0, value.Of(r.dynamic))
	r.below.weigh(census)
}

// liveSlots gives how much of the segment is in use.
func (r *run) liveSlots() int {
	live := value.Distance(&r.segment[0], r.fp)
	if r.pc != nil && r.pc.site != nil {
		live += int(r.pc.site.live)
	}
	return live / value.Size
}

func (f frames) weigh(census *value.Census) {
	for c := f.chunk; c != nil && value.FirstSight(census, c); c = c.below.chunk {
		census.Add(chunkSize+cap(c.slots)*value.Size, c.slots...)
	}
}

// sweep clears what finished calls left on the stack and above it. One stale
// pointer to the head of a stream would keep the whole stream alive.
func (m *Machine) sweep() {
	m.tidy(&m.run, sweptFrames)
	clear(m.segment[m.liveSlots():])
	m.forgetScratch()
}

func (m *Machine) forgetScratch() {
	request := &m.context.Request
	m.attempt, m.operands, m.eager = attempt{}, [3]value.Value{}, value.Value{}
	request.Procedure, request.Then = value.Value{}, value.Value{}
	wipe(&m.spare)
	wipe(&m.buffer)
	wipe(&m.bound)
	wipe(&request.Args)
}

// wipe clears a buffer for use again, or drops a large one.
func wipe(scratch *[]value.Value) {
	switch room := cap(*scratch); {
	case room > keptSegment:
		*scratch = nil
	case room == 1:
		(*scratch)[:1][0] = value.Value{}
	case room > 0:
		clear((*scratch)[:room])
	}
}
