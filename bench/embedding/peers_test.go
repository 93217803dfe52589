package embedding

import (
	"context"
	"strings"

	"github.com/dop251/goja"
	lua "github.com/yuin/gopher-lua"
	"github.com/yuin/gopher-lua/parse"
	"go.starlark.net/starlark"
	"go.starlark.net/syntax"

	"github.com/shido-scheme/shido"
)

// A script has two functions of one integer: twice, and count, which calls the
// host's next that many times. It gives either, by its name.
type script func(name string) func(n int) int

// A peer compiles the script once. It gives a func that makes a new interpreter,
// with the standard library, and runs the script in it.
type peer struct {
	name    string
	compile func() (start func() script)
}

var peers = []peer{
	{"shido", compileShido}, {"shido-untyped", compileShidoUntyped},
	{"gopher-lua", compileLua}, {"goja", compileJavaScript}, {"starlark-go", compileStarlark},
}

func next(n int) int { return n + 1 }

func must[T any](result T, err error) T {
	check(err)
	return result
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func startShido(next any) func() *shido.Interpreter {
	program := must(shido.Compile("script", `
(define (twice n) (* 2 n))
(define (count n) (do ([i 0 (+ i 1)] [total 0 (next total)]) ((= i n) total)))`))
	return func() *shido.Interpreter {
		in := must(shido.New(shido.Config{}))
		check(in.Define("next", next))
		must(in.Run(context.Background(), program))
		return in
	}
}

func compileShido() func() script {
	start := startShido(next)
	return func() script {
		in := start()
		return func(name string) func(int) int {
			procedure, _ := in.Lookup(name)
			call := must(shido.As[func(int) (int, error)](procedure))
			return func(n int) int { return must(call(n)) }
		}
	}
}

// compileShidoUntyped calls by name, and has a func whose type needs reflection.
func compileShidoUntyped() func() script {
	start := startShido(func(n int32) int32 { return n + 1 })
	return func() script {
		in := start()
		return func(name string) func(int) int {
			return func(n int) int { return must(shido.As[int](must(in.Call(context.Background(), name, n)))) }
		}
	}
}

func compileLua() func() script {
	program := must(lua.Compile(must(parse.Parse(strings.NewReader(`
function twice(n) return 2 * n end
function count(n) local total = 0 for i = 1, n do total = next(total) end return total end`), "script")), "script"))
	return func() script {
		state := lua.NewState()
		state.Register("next", func(s *lua.LState) int {
			s.Push(lua.LNumber(next(s.CheckInt(1))))
			return 1
		})
		check(state.CallByParam(lua.P{Fn: state.NewFunctionFromProto(program), Protect: true}))
		return func(name string) func(int) int {
			function := state.GetGlobal(name)
			return func(n int) int {
				check(state.CallByParam(lua.P{Fn: function, NRet: 1, Protect: true}, lua.LNumber(n)))
				defer state.Pop(1)
				return state.ToInt(-1)
			}
		}
	}
}

func compileJavaScript() func() script {
	program := must(goja.Compile("script", `
function twice(n) { return 2 * n }
function count(n) { let total = 0; for (let i = 0; i < n; i++) total = next(total); return total }`, true))
	return func() script {
		runtime := goja.New()
		check(runtime.Set("next", next))
		must(runtime.RunProgram(program))
		return func(name string) func(int) int {
			call, _ := goja.AssertFunction(runtime.Get(name))
			return func(n int) int { return int(must(call(goja.Undefined(), runtime.ToValue(n))).ToInteger()) }
		}
	}
}

func compileStarlark() func() script {
	host := starlark.StringDict{"next": starlark.NewBuiltin("next", starlarkNext)}
	_, program, err := starlark.SourceProgramOptions(&syntax.FileOptions{}, "script", `
def twice(n): return 2 * n
def count(n):
    total = 0
    for i in range(n): total = next(total)
    return total`, host.Has)
	check(err)
	return func() script {
		thread := new(starlark.Thread)
		globals := must(program.Init(thread, host))
		return func(name string) func(int) int {
			function := globals[name]
			return func(n int) int {
				return must(starlark.AsInt32(must(starlark.Call(thread, function, starlark.Tuple{starlark.MakeInt(n)}, nil))))
			}
		}
	}
}

func starlarkNext(_ *starlark.Thread, _ *starlark.Builtin, args starlark.Tuple, keywords []starlark.Tuple) (starlark.Value, error) {
	var n int
	err := starlark.UnpackPositionalArgs("next", args, keywords, 1, &n)
	return starlark.MakeInt(next(n)), err
}
