package main

import "slices"

// straighten gives code that does the same as one function that Go compiled.
func straighten(code []instruction) []instruction {
	segments, ok := cut(code)
	if !ok {
		return code
	}
	for _, s := range segments {
		tabulate(s)
	}
	l := layout{ways: map[*segment]way{}, sources: map[*segment][]*segment{}}
	resumable := slices.DeleteFunc(slices.Clone(segments), func(s *segment) bool { return !s.resumable })
	reachable := slices.Concat(components(resumable, func(*segment) bool { return true })...)
	for _, s := range reachable {
		for _, next := range s.successors() {
			l.sources[next] = append(l.sources[next], s)
		}
	}
	l.write(code[:2]...)
	l.loop(segments[0], reachable)
	l.write(newInstruction(opUnreachable), newInstruction(opEnd))
	return l.numbered()
}

// A layout writes segments as nested blocks and loops.
type layout struct {
	writer
	sources map[*segment][]*segment // the segments that branch to each
	ways    map[*segment]way        // from the code that is being written
}

// A way leads to a segment. If it passes a door, that needs a value in pcLocal.
type way struct {
	label *label
	door  bool
	pc    uint64
}

// loop writes the head and then the other members, so that only a branch to the head of
// a loop goes backwards. The function itself is the outermost loop.
func (l *layout) loop(head *segment, members []*segment) {
	inside := setOf(members)
	entries := l.entries(members)
	groups := components(append(head.successors(), entries...), func(s *segment) bool { return inside[s] && s != head })

	again := l.open(opLoop)
	blocks := make([]*label, len(groups))
	for i, group := range slices.Backward(groups) {
		blocks[i] = l.open(opBlock)
		door := needsDoor(group[0], l.entries(group))
		for _, s := range group {
			l.ways[s] = way{blocks[i], door, s.lastPC}
		}
		l.ways[group[0]] = way{blocks[i], door, 0}
	}
	if needsDoor(head, entries) {
		l.door(head, entries)
	}
	l.ways[head] = way{again, needsDoor(head, entries), 0}
	l.segment(head)
	for i, group := range groups {
		if l.end(blocks[i]); isLoop(group) {
			l.loop(group[0], group)
		} else {
			l.segment(group[0])
		}
	}
	l.end(again)
}

// entries gives the members that can be reached from outside, in the order of their pc.
func (l *layout) entries(members []*segment) []*segment {
	inside := setOf(members)
	return slices.DeleteFunc(inOrderOfPC(members), func(s *segment) bool {
		return !s.resumable && !slices.ContainsFunc(l.sources[s], func(source *segment) bool { return !inside[source] })
	})
}

func needsDoor(head *segment, entries []*segment) bool {
	return slices.ContainsFunc(entries, func(s *segment) bool { return s != head })
}

// door lets a branch or a goroutine into the middle of a loop, which wasm does not allow.
// The usual way is to the head, with 0 in pcLocal, and costs one test.
func (l *layout) door(head *segment, entries []*segment) {
	l.write(newInstruction(opLocalGet, pcLocal))
	l.ways[head] = way{label: l.open(opIf)}
	for i, s := range entries {
		switch to := l.ways[s].label; {
		case i == len(entries)-1:
			l.branch(opBr, to)
		case to != l.ways[entries[i+1]].label:
			l.write(newInstruction(opLocalGet, pcLocal), constant(s.lastPC), newInstruction(opI32LeU))
			l.branch(opBrIf, to)
		}
	}
	l.end(l.ways[head].label)
}

func (l *layout) segment(s *segment) {
	for _, in := range s.code {
		if in.to == nil {
			l.write(in)
			continue
		}
		var labels []*label
		for _, target := range in.to {
			way := l.ways[target]
			if labels = append(labels, way.label); way.door {
				l.write(constant(way.pc), newInstruction(opLocalSet, pcLocal))
			}
		}
		l.branch(in.op, labels...)
	}
}

func setOf(segments []*segment) map[*segment]bool {
	set := make(map[*segment]bool, len(segments))
	for _, s := range segments {
		set[s] = true
	}
	return set
}
