package builtins

import (
	"runtime"
	"strconv"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

// systemVersion is the release of Racket whose results shido gives.
const systemVersion = "8.7"

var (
	systemVariable = &native.Type{Contract: "string-environment-variable-name?", Noun: "a string", Kinds: native.String.Kinds}
	systemAspect   = &native.Type{Contract: "(or/c 'os 'os* 'arch 'word 'vm)", Noun: "'os, 'os*, 'arch, 'word or 'vm", Test: func(v value.Value) bool {
		return isSymbolNamed(v, "os", "os*", "arch", "word", "vm")
	}}
	systemPlace = &native.Type{Contract: "(or/c 'home-dir 'temp-dir 'orig-dir)", Noun: "'home-dir, 'temp-dir or 'orig-dir", Test: func(v value.Value) bool {
		return isSymbolNamed(v, "home-dir", "temp-dir", "orig-dir")
	}}
)

var systemPrimitives = []native.Primitive{
	{
		Signature: "(exit [status])", Effects: native.Control,
		Help:    "Ends the program, with status as its exit status if that is from 1 to 255.",
		Example: `(procedure? exit) => #t`,
		Fn:      systemExit,
	},
	{
		Signature: "(emergency-exit [status])", Effects: native.Control,
		Help:    "Like exit, and #f gives the status 1.",
		Example: `(procedure? emergency-exit) => #t`,
		Fn:      exitOrFail,
	},
	{
		Signature: "(getenv name)", Types: native.Types{systemVariable},
		Help:    "The value of an environment variable, or #f.",
		Example: `(getenv "NO_SUCH_VARIABLE") => #f`,
		Fn:      systemGetenv,
	},
	{
		Signature: "(get-environment-variable name)", Types: native.Types{systemVariable},
		Help:    "The same as getenv.",
		Example: `(get-environment-variable "NO_SUCH_VARIABLE") => #f`,
		Fn:      systemGetenv,
	},
	{
		Signature: "(putenv name text)", Effects: native.Mutation, Types: native.Types{systemVariable, native.String},
		Help:    "Sets an environment variable, for this program alone.",
		Example: `(begin (putenv "COURSE" "logic") (getenv "COURSE")) => "logic"`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			name, text := args[0].Text(), args[1].Text()
			state := native.State[systemState](c)
			if state.variables == nil {
				state.variables = map[string]string{}
			}
			state.variables[name] = text
			return value.True, c.AllocateEach(int64(len(name)+len(text))+64, 1)
		},
	},
	{
		Signature: "current-command-line-arguments",
		Help:      "The parameter that holds the program's arguments, as a vector of strings.",
		Example:   `(current-command-line-arguments) => #()`,
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
			arguments := &value.Vector{Immutable: true}
			for _, argument := range c.Arguments {
				arguments.Items = append(arguments.Items, value.ImmutableString(argument))
			}
			return value.Of(port.NewParameter("current-command-line-arguments", native.Vector, arguments.Value())), nil
		},
	},
	{
		Signature: "(%command-line)",
		Help:      "A list of strings: the name of the command, then the program's arguments.",
		Fn: func(c *native.Context, _ native.Args) (value.Value, error) {
			words := []value.Value{value.ImmutableString("shido")}
			for _, argument := range c.Arguments {
				words = append(words, value.ImmutableString(argument))
			}
			return value.List(words...), c.AllocateEach(int64(len(words)), 128)
		},
	},
	{
		Signature: "(system-type [aspect])", Types: native.Types{systemAspect},
		Help:    "The kind of operating system: 'unix, 'macosx or 'windows. An aspect asks for another fact.",
		Example: `(system-type 'vm) => shido`,
		Fn:      systemType,
	},
	{
		Signature: "(find-system-path place)", Types: native.Types{systemPlace},
		Help:    "The path of 'home-dir, of 'temp-dir, or of 'orig-dir, where the program started.",
		Example: `(directory-exists? (find-system-path 'orig-dir)) => #t`,
		Fn:      systemPath,
	},
	{
		Signature: "(version)", Effects: native.Pure,
		Help:    "The release of Racket whose results shido gives.",
		Example: `(version) => "8.7"`,
		Fn: func(*native.Context, native.Args) (value.Value, error) {
			return value.ImmutableString(systemVersion), nil
		},
	},
	{
		Signature: "(collect-garbage [kind])", Effects: native.Pure,
		Help:    "Accepts a request to free unused memory. That happens by itself, so it has no effect.",
		Example: `(void? (collect-garbage)) => #t`,
		// The collector serves the host's whole process, so a program may not run it at will.
		Fn: func(*native.Context, native.Args) (value.Value, error) { return value.Void, nil },
	},
}

// systemState holds what putenv has set.
type systemState struct{ variables map[string]string }

func (s *systemState) Weigh(c *value.Census) {
	for name, text := range s.variables {
		c.Add(64 + len(name) + len(text))
	}
}

func systemLookup(c *native.Context, name string) (string, bool) {
	if text, ok := native.State[systemState](c).variables[name]; ok || c.LookupEnv == nil {
		return text, ok
	}
	return c.LookupEnv(name)
}

func systemGetenv(c *native.Context, args native.Args) (value.Value, error) {
	name := args[0].Text()
	text, ok := systemLookup(c, name)
	if err := c.AllocateEach(int64(len(name)+len(text)), value.CharSize); err != nil || !ok {
		return value.False, err
	}
	return value.NewString(text), nil
}

func systemExit(_ *native.Context, args native.Args) (value.Value, error) {
	exit := &meter.Exit{}
	if bytesItemType.Has(args.Or(0, value.True)) {
		exit.Status = args.Int(0)
	}
	return value.Void, meter.Stopf(exit, "%s", exit)
}

func systemType(_ *native.Context, args native.Args) (value.Value, error) {
	aspect := args.Or(0, value.Intern("os").Value()).Symbol().String()
	answer := "unix"
	switch {
	case aspect == "word":
		return value.Int(strconv.IntSize), nil
	case aspect == "vm":
		answer = "shido"
	case aspect == "arch":
		answer = systemArchitecture()
	case runtime.GOOS == "darwin":
		answer = "macosx"
	case runtime.GOOS == "windows" || aspect == "os*":
		answer = runtime.GOOS
	}
	return value.Intern(answer).Value(), nil
}

func systemArchitecture() string {
	switch runtime.GOARCH {
	case "amd64":
		return "x86_64"
	case "arm64":
		return "aarch64"
	}
	return runtime.GOARCH
}

func systemPath(c *native.Context, args native.Args) (value.Value, error) {
	path := c.Files.Dir()
	switch args[0].Symbol().String() {
	case "temp-dir":
		path = files.TempDir(c.Files)
	case "home-dir":
		for _, name := range []string{"USERPROFILE", "HOME"} {
			if home, _ := systemLookup(c, name); home != "" {
				path = home
			}
		}
	}
	return pathNew(c, port.AsDirectory(path))
}
