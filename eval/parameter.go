package eval

import (
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

var parameterType = &native.Type{Contract: "parameter?", Noun: "a parameter", Test: value.IsA[*value.Parameter]}

func (m *Machine) callParameter(parameter *value.Parameter, args []value.Value) (value.Value, error) {
	if len(args) == 0 {
		return *m.context.Parameter(parameter), nil
	}
	newValue := args[0]
	if !parameter.Guard.IsProcedure() {
		return setParameter(m, value.Of(parameter), value.Void, newValue)
	}
	m.then(setParameter, value.Of(parameter), value.Void)
	return m.context.TailCall(parameter.Guard, newValue)
}

func setParameter(m *Machine, parameter, _, guarded value.Value) (value.Value, error) {
	if guarded.Is(value.KindValues) {
		return value.Void, wrongResultCount(1, len(guarded.Results()))
	}
	*m.context.Parameter(value.Unwrap[value.Parameter](parameter)) = guarded
	return value.Void, nil
}

// parameterize takes each parameter followed by its value, and then a body.
func parameterize(m *Machine, args []value.Value) (value.Value, error) {
	return m.bindParameters(value.List(args...), m.dynamic.bindings)
}

// bindParameters adds to some bindings, which no guard sees: they take effect together, for the body.
func (m *Machine) bindParameters(parts value.Value, bindings *native.Binding) (value.Value, error) {
	for ; parts.Pair().Cdr.IsPair(); parts = parts.Pair().Cdr.Pair().Cdr {
		parameter, isParameter := value.As[*value.Parameter](parts.Pair().Car)
		if !isParameter {
			return value.Void, parameterType.Mismatch([]value.Value{parts.Pair().Car}, 0).By("parameterize")
		}
		newValue := parts.Pair().Cdr.Pair().Car
		if parameter.Guard.IsProcedure() {
			m.then(bindGuarded, parts, value.Of(&dynamic{bindings: bindings}))
			return m.context.TailCall(parameter.Guard, newValue)
		}
		bindings = m.context.Bind(bindings, parameter, newValue)
	}
	m.markFrame()
	m.dynamic.bindings, m.context.Bindings = bindings, bindings
	return m.context.TailCall(parts.Pair().Car)
}

func bindGuarded(m *Machine, parts, soFar, guarded value.Value) (value.Value, error) {
	if guarded.Is(value.KindValues) {
		return value.Void, wrongResultCount(1, len(guarded.Results()))
	}
	bindings := m.context.Bind(dynamicOf(soFar).bindings, value.Unwrap[value.Parameter](parts.Pair().Car), guarded)
	return m.bindParameters(parts.Pair().Cdr.Pair().Cdr, bindings)
}
