package builtins

import (
	"os"
	"path/filepath"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

var pathPart = &native.Type{
	Contract: "(or/c path-string? path-for-some-system? 'up 'same)", Noun: "a file name, 'up or 'same",
	Test: func(v value.Value) bool { return port.PathString.Has(v) || isSymbolNamed(v, "up", "same") },
}

var pathPrimitives = []native.Primitive{
	{
		Signature: "(path? v)",
		Help:      "Whether v is a path.",
		Example:   `(path? "a.txt") => #f`,
		Fn:        dataTest(port.PathType.Has),
	},
	{
		Signature: "(path-string? v)",
		Help:      "Whether v can name a file: a path, or a string that is not empty.",
		Example:   `(path-string? "a.txt") => #t`,
		Fn:        dataTest(port.PathString.Has),
	},
	{
		Signature: "(string->path str)", Types: native.Types{native.String},
		Help:    "The path that str spells.",
		Example: `(string->path "a.txt") => #<path:a.txt>`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return pathFromText(c, args[0].Text(), args[0])
		},
	},
	{
		Signature: "(bytes->path bytes)", Types: native.Types{native.Bytes},
		Help:    "The path that bytes spells.",
		Example: `(bytes->path #"a.txt") => #<path:a.txt>`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			return pathFromText(c, string(args[0].Bytes().Data), args[0])
		},
	},
	{
		Signature: "(path->string path)", Types: native.Types{port.PathType},
		Help:    "The path, as a string.",
		Example: `(path->string (build-path "a.txt")) => "a.txt"`,
		Fn: pathUnary(func(c *native.Context, path string) (value.Value, error) {
			return value.NewString(path), c.AllocateEach(int64(len(path)), value.CharSize)
		}),
	},
	{
		Signature: "(path->bytes path)", Types: native.Types{port.PathType},
		Help:    "The path, as bytes.",
		Example: `(path->bytes (build-path "a.txt")) => #"a.txt"`,
		Fn:      pathUnary(func(c *native.Context, path string) (value.Value, error) { return port.NewBytes(c, []byte(path)) }),
	},
	{
		Signature: "(build-path base part ...)", Types: native.Types{pathPart, pathPart},
		Help:    "Joins the parts into one path.",
		Example: `(build-path "data" 'up "a.txt") => #<path:data/../a.txt>`,
		Fn:      pathBuild,
	},
	{
		Signature: "(split-path path)", Types: fileOnePath,
		Help:    "Three values: the folder (or 'relative, or #f for a root), the last name, and whether that must be a folder.",
		Example: `(call-with-values (lambda () (split-path "a/b")) list) => (#<path:a/> #<path:b> #f)`,
		Fn:      pathUnary(pathSplit),
	},
	{
		Signature: "(explode-path path)", Types: fileOnePath,
		Help:    "The list of the path's parts.",
		Example: `(explode-path "a/../b") => (#<path:a> up #<path:b>)`,
		Fn:      pathUnary(pathExplode),
	},
	{
		Signature: "(absolute-path? path)", Types: fileOnePath,
		Help:    "Whether path starts from a root.",
		Example: `(absolute-path? "/a") => #t`,
		Fn:      pathUnary(pathIsAbsolute),
	},
	{
		Signature: "(complete-path? path)", Types: fileOnePath,
		Help:    "The same as absolute-path?.",
		Example: `(complete-path? "a") => #f`,
		Fn:      pathUnary(pathIsAbsolute),
	},
	{
		Signature: "(relative-path? path)", Types: fileOnePath,
		Help:    "Whether path starts from the current directory.",
		Example: `(relative-path? "a") => #t`,
		Fn: pathUnary(func(_ *native.Context, path string) (value.Value, error) {
			return value.Bool(!files.IsAbs(path)), nil
		}),
	},
	{
		Signature: "(path->directory-path path)", Types: fileOnePath,
		Help:    "The path, with a separator at its end.",
		Example: `(path->directory-path "a") => #<path:a/>`,
		Fn: pathUnary(func(c *native.Context, path string) (value.Value, error) {
			return pathNew(c, port.AsDirectory(path))
		}),
	},
	{
		Signature: "(simplify-path path [complete?])", Effects: native.World, Types: fileOnePath,
		Help:    "The path with no . or .. left in it. If it had any, it is also made absolute, unless complete? is #f.",
		Example: `(simplify-path "a/./b/../c" #f) => #<path:a/c>`,
		Fn:      pathSimplify,
	},
	{
		Signature: "(path<? path more ...)", Types: native.Types{port.PathType, port.PathType},
		Help:    "Whether the paths are in increasing order.",
		Example: `(path<? (build-path "a") (build-path "b")) => #t`,
		Fn: func(c *native.Context, args native.Args) (value.Value, error) {
			for i := 1; i < len(args); i++ {
				before, after := port.PathText(args[i-1]), port.PathText(args[i])
				if err := c.Step(int64(len(before) / 64)); err != nil || before >= after {
					return value.False, err
				}
			}
			return value.True, nil
		},
	},
}

func pathNew(c *native.Context, text string) (value.Value, error) {
	return port.NewPath(text), c.AllocateEach(int64(len(text))+64, 1)
}

// pathUnary makes a primitive of a function on a path's text.
func pathUnary(f func(c *native.Context, path string) (value.Value, error)) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		path := port.PathText(args[0])
		if err := c.Step(int64(len(path) / 8)); err != nil {
			return value.Void, err
		}
		return f(c, path)
	}
}

func pathFromText(c *native.Context, text string, given value.Value) (value.Value, error) {
	if text == "" {
		return value.Void, fault.Violation("path string is empty")
	}
	if strings.ContainsRune(text, 0) {
		return value.Void, fault.Violation("path string contains a nul character").With("path string", given)
	}
	return pathNew(c, text)
}

func pathIsAbsolute(_ *native.Context, path string) (value.Value, error) {
	return value.Bool(files.IsAbs(path)), nil
}

func pathBuild(c *native.Context, args native.Args) (value.Value, error) {
	var path strings.Builder
	for i, part := range args {
		text := "."
		if isSymbolNamed(part, "up") {
			text = ".."
		} else if !isSymbolNamed(part, "same") {
			text = port.PathText(part)
		}
		if i > 0 && files.IsAbs(text) {
			return value.Void, fault.Violation("absolute path cannot be added to a path").With("absolute path", part)
		}
		if i < len(args)-1 {
			text = port.AsDirectory(text)
		}
		if err := c.AllocateEach(int64(len(text)), 1); err != nil {
			return value.Void, err
		}
		path.WriteString(text)
	}
	return pathNew(c, path.String())
}

func pathIsSeparator(r rune) bool { return r == '/' || r == filepath.Separator }

// pathParts gives a path's root, which is empty if it is relative, and the names after it.
func pathParts(path string) (root string, names []string) {
	root = filepath.VolumeName(path)
	if path = path[len(root):]; path != "" && os.IsPathSeparator(path[0]) {
		root += path[:1]
	}
	return root, strings.FieldsFunc(path, pathIsSeparator)
}

func pathIsDots(name string) bool { return name == "." || name == ".." }

// pathMeansFolder reports whether the spelling alone shows that path is a folder.
func pathMeansFolder(path string) bool {
	return os.IsPathSeparator(path[len(path)-1]) || pathIsDots(filepath.Base(path))
}

func pathElement(name string) value.Value {
	switch name {
	case ".":
		return value.Intern("same").Value()
	case "..":
		return value.Intern("up").Value()
	}
	return port.NewPath(name)
}

func pathSplit(c *native.Context, path string) (value.Value, error) {
	root, names := pathParts(path)
	if len(names) == 0 {
		return value.Values(value.False, port.NewPath(root), value.True), nil
	}
	last := len(names) - 1
	folder := value.Intern("relative").Value()
	if text := root + strings.Join(names[:last], port.Separator); text != "" {
		folder = port.NewPath(port.AsDirectory(text))
	}
	return value.Values(folder, pathElement(names[last]), value.Bool(pathMeansFolder(path))), c.Allocate(int64(len(path)) + 192)
}

func pathExplode(c *native.Context, path string) (value.Value, error) {
	root, names := pathParts(path)
	if err := c.AllocateEach(int64(len(names)+1), 96); err != nil {
		return value.Void, err
	}
	var parts value.ListBuilder
	if root != "" {
		parts.Add(port.NewPath(root))
	}
	for _, name := range names {
		parts.Add(pathElement(name))
	}
	return parts.List(), nil
}

func pathSimplify(c *native.Context, args native.Args) (value.Value, error) {
	path := port.PathText(args[0])
	_, names := pathParts(path)
	if !slices.ContainsFunc(names, pathIsDots) && !strings.Contains(path, "//") {
		return pathNew(c, path)
	}
	if args.Or(1, value.True).IsTrue() {
		path = port.Complete(c, path)
	}
	simple := filepath.Clean(path)
	if pathMeansFolder(path) {
		simple = port.AsDirectory(simple)
	}
	return pathNew(c, simple)
}
