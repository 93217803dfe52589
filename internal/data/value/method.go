package value

// A Method is a procedure of two arguments that a struct type supplies, to say
// how its instances print or compare. Go code cannot call it. It gives up with
// a Question instead, and is run again once the answer is known.
type Method struct {
	Procedure Value
	answers   map[Question]Value
}

// A Question is a call of a Method.
type Question struct {
	Method *Method
	A, B   Value
}

// Answer gives the call's result, if that is known.
func (q Question) Answer() (answer Value, known bool) {
	answer, known = q.Method.answers[q]
	return answer, known
}

// Learn makes the answer known.
func (q Question) Learn(answer Value) {
	if q.Method.answers == nil {
		q.Method.answers = map[Question]Value{}
	}
	q.Method.answers[q] = answer
}

// Forget drops all the Method's answers, since the instances may change.
func (m *Method) Forget() { m.answers = nil }

// Questions is the error of work that cannot go on without their answers.
type Questions []Question

func (Questions) Error() string { return "only a running program can call a struct's own methods" }
