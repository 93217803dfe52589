package why

import (
	"slices"

	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/table"
	"github.com/shido-scheme/shido/internal/data/value"
	"github.com/shido-scheme/shido/internal/lang/inspect"
)

// contents is what some values hold, however deep.
type contents struct {
	hasCode   bool // a procedure, a promise or the like, which can't be compared as data
	isMutable bool
	hasState  bool // a box, or a closure's variable that is set
	conduct        // of that code
}

func (q *Inquiry) scan(values ...value.Value) (found contents) {
	seen := map[value.Value]bool{}
	for pending := slices.Clone(values); len(pending) > 0; q.work++ {
		v := pending[len(pending)-1]
		if pending = pending[:len(pending)-1]; v.HasIdentityOnly() || v.IsNumber() || seen[v] {
			continue
		}
		seen[v], pending = true, append(pending, partsOf(v)...)
		found.hasCode, found.isMutable = found.hasCode || isCode(v), found.isMutable || q.isMutable(v)
		found.hasState = found.hasState || isState(v)
		if d := q.codeOf(v); d != nil {
			found.conduct = found.and(d.conduct)
			for i := 0; d.effects.Has(native.Mutation) && i < len(d.mentions); i++ { // it may change those
				pending = append(pending, d.mentions[i].value)
			}
		}
	}
	return found
}

func isState(v value.Value) bool {
	written, isWritten := v.Procedure().(inspect.Written)
	return v.Is(value.KindBox) || isWritten && written.HasState()
}

// partsOf gives the values directly inside one. Those of a closure are its variables'.
func partsOf(v value.Value) (parts []value.Value) {
	if t, isTable := value.As[*table.Table](v); isTable {
		entries, _ := t.Entries(nil) // only a meter could fail
		for _, entry := range entries {
			parts = append(parts, entry.Key, entry.Value)
		}
		return parts
	}
	switch v.Kind() {
	case value.KindValues:
		return v.Results()
	case value.KindClosure:
		return v.Fields()
	default:
		return v.Slots()
	}
}

func isObject(v value.Value, types ...string) bool {
	return v.Is(value.KindObject) && slices.Contains(types, v.Object().TypeName())
}

func isCode(v value.Value) bool {
	return v.IsProcedure() && !v.Is(value.KindStruct) ||
		v.Is(value.KindObject) && !value.IsA[*table.Table](v) && !isObject(v, "image", "regexp", "path")
}

func (k *catalogue) isMutable(v value.Value) bool {
	if t, isTable := value.As[*table.Table](v); isTable {
		return t.Mutable
	}
	switch v.Kind() {
	case value.KindBox, value.KindMutablePair, value.KindBytes:
		return true
	case value.KindStruct:
		for t := v.StructType(); t != nil; t = t.Parent {
			if k.mutableTypes[t.Name] {
				return true
			}
		}
		return false
	case value.KindString:
		return !v.Str().Immutable
	case value.KindVector:
		return !v.Vector().Immutable
	default:
		return v.Is(value.KindObject) && isCode(v) && !isObject(v, "promise", "stream")
	}
}

// codeOf describes a procedure of the program's. For any other value it gives nil.
func (q *Inquiry) codeOf(v value.Value) *definition {
	code := sourceOf(v)
	if q.byValue[v] != nil || code == nil {
		return q.byValue[v]
	}
	if q.lambdas[code] == nil {
		q.lambdas[code] = q.describe(code)
	}
	return q.lambdas[code]
}

// inheritUses gives the procedures in a value that was made anew the uses of those in the original.
func (q *Inquiry) inheritUses(anew, original value.Value) {
	seen := map[value.Value]bool{}
	for pending := [][2]value.Value{{anew, original}}; len(pending) > 0; q.work++ {
		anew, original := pending[len(pending)-1][0], pending[len(pending)-1][1]
		if pending = pending[:len(pending)-1]; anew == original || seen[anew] {
			continue
		}
		if seen[anew] = true; len(q.uses[original]) > 0 {
			q.uses[anew] = q.uses[original]
		} else if len(q.uses[anew]) == 0 {
			delete(q.uses, anew)
		}
		ours, theirs := partsOf(anew), partsOf(original)
		for i := range min(len(ours), len(theirs)) {
			pending = append(pending, [2]value.Value{ours[i], theirs[i]})
		}
	}
}
