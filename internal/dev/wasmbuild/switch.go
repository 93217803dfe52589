package main

const (
	fewestCases   = 8  // where a table starts to beat a search
	longestSearch = 64 // tests, since they might go round for ever
)

// tabulate replaces a binary search for a byte that the segment has just loaded, which
// is how Go compiles a switch for wasm, by one branch through a table.
func tabulate(s *segment) {
	tee := len(s.code) - 1
	for tee > 0 && !startsWith(s.code[tee-1:], opI64Load8U, opLocalTee) {
		tee--
	}
	if tee <= 0 {
		return
	}
	local := s.code[tee].operands[0]
	search := &segment{code: append([]instruction{newInstruction(opLocalGet, local)}, s.code[tee+1:]...)}

	// A table cannot set pcLocal for a door, so a short segment stands before each case.
	before := map[*segment]*segment{}
	table := make([]*segment, 256)
	for value := range table {
		found := search.outcome(local, uint64(value))
		if before[found] == nil {
			before[found] = &segment{code: []instruction{branch(opBr, found)}}
		}
		table[value] = before[found]
	}
	if len(before) < fewestCases {
		return
	}
	for table[len(table)-2] == table[len(table)-1] { // the last one is the default
		table = table[:len(table)-1]
	}
	s.code = append(s.code[:tee+1], newInstruction(opWrap), branch(opBrTable, table...))
}

// outcome follows the segments that only test a local, to the first that does more.
func (s *segment) outcome(local, value uint64) *segment {
	for range longestSearch {
		holds, rest := compare(s.code, local, value)
		if startsWith(rest, opI32Eqz) {
			holds, rest = !holds, rest[1:]
		}
		switch {
		case !startsWith(rest, opBrIf, opBr):
			return s
		case holds:
			s = rest[0].to[0]
		default:
			s = rest[1].to[0]
		}
	}
	return s
}

// compare does a comparison of the local with a constant, if the code starts with one.
func compare(code []instruction, local, value uint64) (holds bool, rest []instruction) {
	if len(code) < 3 || !code[0].is(opLocalGet, local) {
		return false, nil
	}
	if code[1].op == opI64Eqz {
		return value == 0, code[2:]
	}
	if code[1].op != opI64Const || !code[1].isSmall() {
		return false, nil
	}
	switch limit := code[1].operands[0]; code[2].op {
	case opI64Eq:
		return value == limit, code[3:]
	case opI64Ne:
		return value != limit, code[3:]
	case opI64LeU:
		return value <= limit, code[3:]
	}
	return false, nil
}
