package builtins

import (
	"errors"
	"fmt"
	"io/fs"
	"math/rand/v2"
	"os"
	"strings"
	"syscall"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/port"
	"github.com/shido-scheme/shido/internal/data/value"
)

var (
	fileMode = &native.Type{Contract: "(or/c 'binary 'text)", Noun: "'binary or 'text", Test: func(v value.Value) bool {
		return isSymbolNamed(v, "binary", "text")
	}}
	fileExistsMode = &native.Type{
		Contract: "(or/c 'error 'append 'update 'can-update 'replace 'truncate 'must-truncate 'truncate/replace)",
		Noun:     "a choice such as 'replace or 'append",
		Test: func(v value.Value) bool {
			return isSymbolNamed(v, "error", "append", "update", "can-update", "replace", "truncate", "must-truncate", "truncate/replace")
		},
	}
	fileOnePath  = native.Types{port.PathString}
	fileTwoPaths = native.Types{port.PathString, port.PathString}
)

var filePrimitives = []native.Primitive{
	{
		Signature: "(open-input-file path [#:mode mode])", Types: native.Types{port.PathString, fileMode},
		Help:    "A port that reads the file.",
		Example: `(begin (write-to-file 42 "n.txt" #:exists 'replace) (call-with-port (open-input-file "n.txt") read)) => 42`,
		Fn:      fileOpenInput,
	},
	{
		Signature: "(open-binary-input-file path)", Types: fileOnePath,
		Help:    "The same as open-input-file.",
		Example: `(begin (display-to-file "A" "n.txt" #:exists 'replace) (call-with-port (open-binary-input-file "n.txt") read-u8)) => 65`,
		Fn:      fileOpenInput,
	},
	{
		Signature: "(open-output-file path [#:mode mode] [#:exists exists])", Types: native.Types{port.PathString, fileMode, fileExistsMode},
		Help:    "A port that writes the file. If the file exists that is an error, unless #:exists says 'replace, 'append or the like.",
		Example: `(call-with-port (open-output-file "n.txt" #:exists 'replace) output-port?) => #t`,
		Fn:      fileOpenOutput,
	},
	{
		Signature: "(open-binary-output-file path)", Types: fileOnePath,
		Help:    "A port that writes a new file.",
		Example: `(begin (close-port (open-binary-output-file "new.bin")) (delete-file "new.bin") 'done) => done`,
		Fn:      fileOpenOutput,
	},
	{
		Signature: "(file-exists? path)", Types: fileOnePath,
		Help:    "Whether path names a file.",
		Example: `(file-exists? "no such file") => #f`,
		Fn:      fileTest(files.System.Stat, func(info fs.FileInfo) bool { return !info.IsDir() }),
	},
	{
		Signature: "(directory-exists? path)", Types: fileOnePath,
		Help:    "Whether path names a folder.",
		Example: `(directory-exists? ".") => #t`,
		Fn:      fileTest(files.System.Stat, fs.FileInfo.IsDir),
	},
	{
		Signature: "(link-exists? path)", Types: fileOnePath,
		Help:    "Whether path names a symbolic link.",
		Example: `(link-exists? "no such file") => #f`,
		Fn:      fileTest(files.System.Lstat, func(info fs.FileInfo) bool { return info.Mode()&fs.ModeSymlink != 0 }),
	},
	{
		Signature: "(file-size path)", Types: fileOnePath,
		Help:    "The number of bytes in the file.",
		Example: `(begin (display-to-file "abc" "n.txt" #:exists 'replace) (file-size "n.txt")) => 3`,
		Fn: fileRequest("cannot get size", func(c *native.Context, path string) (value.Value, error) {
			info, err := c.Files.Stat(path)
			if err != nil {
				return value.Void, err
			}
			if info.IsDir() {
				return value.Void, port.ErrIsDirectory
			}
			return value.Int(info.Size()), nil
		}),
	},
	{
		Signature: "(file-or-directory-modify-seconds path)", Types: fileOnePath,
		Help:    "When it was last changed, in seconds since 1970.",
		Example: `(integer? (file-or-directory-modify-seconds ".")) => #t`,
		Fn: fileRequest("error getting file/directory time", func(c *native.Context, path string) (value.Value, error) {
			info, err := c.Files.Stat(path)
			if err != nil {
				return value.Void, err
			}
			return value.Int(info.ModTime().Unix()), nil
		}),
	},
	{
		Signature: "(delete-file path)", Types: fileOnePath,
		Help:    "Removes the file.",
		Example: `(begin (display-to-file "" "n.txt" #:exists 'replace) (delete-file "n.txt") (file-exists? "n.txt")) => #f`,
		Fn: fileRequest("cannot delete file", func(c *native.Context, path string) (value.Value, error) {
			if info, err := c.Files.Lstat(path); err == nil && info.IsDir() {
				return value.Void, syscall.EISDIR
			}
			return value.Void, c.Files.Remove(path)
		}),
	},
	{
		Signature: "(make-directory path)", Types: fileOnePath,
		Help:    "Makes a new folder.",
		Example: `(begin (make-directory "new") (begin0 (directory-exists? "new") (delete-directory "new"))) => #t`,
		Fn:      fileMakeDirectory,
	},
	{
		Signature: "(delete-directory path)", Types: fileOnePath,
		Help:    "Removes an empty folder.",
		Example: `(begin (make-directory "old") (delete-directory "old") (directory-exists? "old")) => #f`,
		Fn: fileRequest("cannot delete directory", func(c *native.Context, path string) (value.Value, error) {
			if info, err := c.Files.Lstat(path); err == nil && !info.IsDir() {
				return value.Void, syscall.ENOTDIR
			}
			return value.Void, c.Files.Remove(path)
		}),
	},
	{
		Signature: "(directory-list [path] [#:build? build?])", Types: fileOnePath,
		Help:    "The names in a folder, in order, as paths; with #:build?, each starts with path.",
		Example: `(begin (make-directory* "tree/leaf") (map path->string (directory-list "tree"))) => ("leaf")`,
		Fn:      fileList,
	},
	{
		Signature: "(rename-file-or-directory from to [replace?])", Types: fileTwoPaths,
		Help:    "Moves a file or a folder.",
		Example: `(begin (write-to-file 1 "n.txt" #:exists 'replace) (rename-file-or-directory "n.txt" "m.txt" #t) (file->value "m.txt")) => 1`,
		Fn:      fileRename,
	},
	{
		Signature: "(copy-file from to [replace?])", Types: fileTwoPaths,
		Help:    "Copies a file.",
		Example: `(begin (write-to-file 1 "n.txt" #:exists 'replace) (copy-file "n.txt" "m.txt" #t) (file->value "m.txt")) => 1`,
		Fn:      fileCopy,
	},
	{
		Signature: "(make-temporary-file [template] [#:base-dir folder])", Types: native.Types{native.String, port.PathString},
		Help:    "Makes an empty file with a new name, and gives its path. A number replaces the ~a in template.",
		Example: `(let ([path (make-temporary-file)]) (begin0 (file-size path) (delete-file path))) => 0`,
		Fn: fileTemporary(func(system files.System, path string) error {
			file, err := system.Create(path, os.O_WRONLY|os.O_CREATE|os.O_EXCL)
			if err != nil {
				return err
			}
			return file.Close()
		}),
	},
	{
		Signature: "(make-temporary-directory [template] [#:base-dir folder])", Types: native.Types{native.String, port.PathString},
		Help:    "Makes an empty folder with a new name, and gives its path.",
		Example: `(let ([path (make-temporary-directory)]) (begin0 (directory-list path) (delete-directory path))) => ()`,
		Fn:      fileTemporary(files.System.Mkdir),
	},
	{
		Signature: "current-directory",
		Help:      "The parameter that holds the folder where relative paths start.",
		Example:   `(absolute-path? (current-directory)) => #t`,
		Fn:        portParameter(port.DirectoryParameter),
	},
	{
		Signature: "current-directory-for-user",
		Help:      "The same as current-directory.",
		Example:   `(directory-exists? (current-directory-for-user)) => #t`,
		Fn:        portParameter(port.DirectoryParameter),
	},
}

// fileResolve gives a path for c.Files, and charges for one request.
func fileResolve(c *native.Context, name value.Value) (string, error) {
	path := port.Resolve(c, name)
	return path, c.Step(port.FileSteps + int64(len(path)))
}

// fileRequest makes a primitive of a request about one path.
func fileRequest(problem string, request func(c *native.Context, path string) (value.Value, error)) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		path, err := fileResolve(c, args[0])
		if err != nil {
			return value.Void, err
		}
		result, err := request(c, path)
		if err != nil {
			return value.Void, port.FileError(problem, path, err)
		}
		return result, nil
	}
}

func fileTest(stat func(files.System, string) (fs.FileInfo, error), test func(fs.FileInfo) bool) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		path, err := fileResolve(c, args[0])
		if err != nil {
			return value.Void, err
		}
		info, err := stat(c.Files, path)
		return value.Bool(err == nil && test(info)), nil
	}
}

func fileOpenInput(c *native.Context, args native.Args) (value.Value, error) {
	return portResult(port.OpenInputFile(c, port.Resolve(c, args[0])))
}

func fileOpenOutput(c *native.Context, args native.Args) (value.Value, error) {
	flags := os.O_CREATE | os.O_EXCL
	if args.Has(2) {
		switch args[2].Symbol().String() {
		case "append":
			flags = os.O_CREATE | os.O_APPEND
		case "update":
			flags = 0
		case "can-update":
			flags = os.O_CREATE
		case "replace", "truncate", "truncate/replace":
			flags = os.O_CREATE | os.O_TRUNC
		case "must-truncate":
			flags = os.O_TRUNC
		}
	}
	return portResult(port.OpenOutputFile(c, port.Resolve(c, args[0]), flags))
}

func fileMakeDirectory(c *native.Context, args native.Args) (value.Value, error) {
	path, err := fileResolve(c, args[0])
	if err != nil {
		return value.Void, err
	}
	if err = c.Files.Mkdir(path); errors.Is(err, fs.ErrExist) {
		return value.Void, fault.New(fault.FileExists, "cannot make directory;\n the path already exists").
			WithText("path", path).Plainly("%s exists already; make-directory* accepts that", path)
	} else if err != nil {
		return value.Void, port.FileError("cannot make directory", path, err)
	}
	return value.Void, nil
}

func fileList(c *native.Context, args native.Args) (value.Value, error) {
	folder := args.Or(0, *c.Parameter(port.DirectoryParameter(c)))
	path, err := fileResolve(c, folder)
	if err != nil {
		return value.Void, err
	}
	entries, err := c.Files.ReadDir(path)
	if err != nil {
		return value.Void, port.FileError("could not open directory", path, err)
	}
	prefix := ""
	if args.Or(1, value.False).IsTrue() {
		prefix = port.AsDirectory(port.PathText(folder))
	}
	var names value.ListBuilder
	for _, entry := range entries {
		name, err := pathNew(c, prefix+entry.Name())
		if err != nil {
			return value.Void, err
		}
		names.Add(name)
	}
	return names.List(), nil
}

func fileRename(c *native.Context, args native.Args) (value.Value, error) {
	const problem = "cannot rename file or directory"
	from, err := fileResolve(c, args[0])
	if err != nil {
		return value.Void, err
	}
	to := port.Resolve(c, args[1])
	if _, err := c.Files.Lstat(to); err == nil && !args.Or(2, value.False).IsTrue() {
		return value.Void, port.TransferError(problem+";\n the destination path already exists", from, "dest path", to, fs.ErrExist)
	}
	if err := c.Files.Rename(from, to); err != nil {
		return value.Void, port.TransferError(problem, from, "dest path", to, err)
	}
	return value.Void, nil
}

func fileCopy(c *native.Context, args native.Args) (value.Value, error) {
	from, to := port.Resolve(c, args[0]), port.Resolve(c, args[1])
	original, err := c.Files.Stat(from)
	if err != nil {
		return value.Void, port.TransferError("cannot open source file", from, "destination path", to, err)
	}
	// Copying a file over itself would empty it.
	if existing, err := c.Files.Stat(to); err == nil && (!args.Or(2, value.False).IsTrue() || os.SameFile(original, existing)) {
		return value.Void, port.TransferError("destination exists", from, "destination path", to, fs.ErrExist)
	}
	in, err := port.OpenInputFile(c, from)
	if err != nil {
		return value.Void, err
	}
	defer in.Close()
	out, err := port.OpenOutputFile(c, to, os.O_CREATE|os.O_TRUNC)
	if err != nil {
		return value.Void, err
	}
	if err := in.CopyTo(out); err != nil {
		_ = out.Close() // the first error is the one to report
		return value.Void, err
	}
	return value.Void, out.Close()
}

// fileTemporary makes a primitive that tries new names until create succeeds.
func fileTemporary(create func(system files.System, path string) error) native.Func {
	return func(c *native.Context, args native.Args) (value.Value, error) {
		before, after, folder := "rkttmp", "", files.TempDir(c.Files)
		if args.Has(0) {
			before, after, _ = strings.Cut(args[0].Text(), "~a")
		}
		if args.Has(1) {
			folder = port.Resolve(c, args[1])
		}
		for {
			if err := c.Step(port.FileSteps); err != nil {
				return value.Void, err
			}
			path := fmt.Sprintf("%s%s%010d%s", port.AsDirectory(folder), before, rand.Uint32(), after)
			if err := create(c.Files, path); err == nil {
				return pathNew(c, path)
			} else if !errors.Is(err, fs.ErrExist) {
				return value.Void, port.FileError("cannot make a temporary file", path, err)
			}
		}
	}
}
