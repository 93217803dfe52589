package port

import (
	"bufio"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"syscall"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/data/fault"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/data/value"
)

const (
	// MaxOpenFiles is how many file ports one interpreter may have open.
	MaxOpenFiles = 1000
	// FileSteps is the charge for one request to the file system.
	FileSteps = 100

	fileBufferSize = 4096
)

// ErrIsDirectory is the cause when a file was needed.
var ErrIsDirectory = errors.New("path refers to a directory; rkt_err=9")

// OpenInputFile opens a file for reading. The path comes from Resolve.
func OpenInputFile(c *native.Context, path string) (*Input, error) {
	const problem = "cannot open input file"
	if err := admitFile(c, problem, path); err != nil {
		return nil, err
	}
	if info, err := c.Files.Stat(path); err == nil && info.IsDir() {
		return nil, FileError(problem, Complete(c, path), ErrIsDirectory)
	}
	reader, err := c.Files.Open(path)
	name := Complete(c, path)
	if err != nil {
		return nil, FileError(problem, name, err)
	}
	in := &Input{common: common{c: c, name: name, medium: File}, source: &fileSource{name, reader}, lenient: true}
	stateOf(c).files = append(stateOf(c).files, in)
	return in, nil
}

// OpenOutputFile opens a file for writing, with flags as for os.OpenFile.
func OpenOutputFile(c *native.Context, path string, flags int) (*Output, error) {
	const problem = "error opening file"
	if err := admitFile(c, problem, path); err != nil {
		return nil, err
	}
	writer, err := c.Files.Create(path, os.O_WRONLY|flags)
	name := Complete(c, path)
	if errors.Is(err, fs.ErrExist) {
		return nil, fault.New(fault.FileExists, "file exists").WithText("path", name).
			Plainly("the file %s exists already; #:exists 'replace overwrites it, and #:exists 'append adds to it", name)
	}
	if err != nil {
		return nil, FileError(problem, name, err)
	}
	out := newOutput(c, name, File, &fileSink{c, name, writer, bufio.NewWriterSize(writer, fileBufferSize)})
	stateOf(c).files = append(stateOf(c).files, out)
	return out, nil
}

// admitFile charges for one more open file, and holds to MaxOpenFiles.
func admitFile(c *native.Context, problem, path string) error {
	if len(stateOf(c).files) >= MaxOpenFiles {
		return FileError(problem, Complete(c, path), syscall.EMFILE).
			Plainly("%d files are open, which is the limit; close each port when you have finished with it", MaxOpenFiles)
	}
	if err := c.Step(FileSteps); err != nil {
		return err
	}
	return c.Allocate(portSize + fileBufferSize)
}

// FileError makes the exn:fail:filesystem for a failed request about one path.
func FileError(problem, path string, cause error) *fault.Error {
	e := systemError(fault.New(fault.Filesystem, "%s", problem).WithText("path", path), cause)
	switch {
	case errors.Is(cause, files.ErrNotGranted):
		return e.Plainly("this program is not allowed to do that with %s", path)
	case errors.Is(cause, fs.ErrNotExist):
		return e.Plainly("%s %s: no such file or folder", problem, path)
	case errors.Is(cause, ErrIsDirectory):
		return e.Plainly("%s is a folder, not a file", path)
	}
	return e
}

// TransferError is FileError for a request about two paths.
func TransferError(problem, from, toLabel, to string, cause error) *fault.Error {
	if errors.Is(cause, fs.ErrExist) {
		return fault.New(fault.FileExists, "%s", problem).WithText("source path", from).WithText(toLabel, to)
	}
	return systemError(fault.New(fault.Filesystem, "%s", problem).WithText("source path", from).WithText(toLabel, to), cause)
}

// systemError adds the cause to e, in the words of C's strerror.
func systemError(e *fault.Error, cause error) *fault.Error {
	e.Cause = cause
	if pathError, ok := errors.AsType[*fs.PathError](cause); ok {
		cause = pathError.Err
	}
	errno, ok := errors.AsType[syscall.Errno](cause)
	if !ok && errors.Is(cause, fs.ErrNotExist) {
		errno, ok = syscall.ENOENT, true
	}
	if !ok {
		return e.WithText("system error", cause.Error())
	}
	words := errno.Error()
	return e.WithText("system error", fmt.Sprintf("%s%s; errno=%d", strings.ToUpper(words[:1]), words[1:], int(errno)))
}

type fileSource struct {
	name   string
	reader io.ReadCloser
}

func (*fileSource) ready() bool { return true }

func (s *fileSource) more(buffer []byte) ([]byte, error) {
	buffer = slices.Grow(buffer, fileBufferSize)
	n, err := io.ReadAtLeast(s.reader, buffer[len(buffer):][:fileBufferSize], 1)
	if err != nil && !errors.Is(err, io.EOF) {
		err = FileError("error reading from stream port", s.name, err)
	}
	return buffer[:len(buffer)+n], err
}

type fileSink struct {
	c        *native.Context
	name     string
	file     io.WriteCloser
	buffered *bufio.Writer
}

func (s *fileSink) Write(data []byte) (int, error) { return leave(s.c, s.buffered, data, s.explain) }
func (s *fileSink) Flush() error                   { return s.explain(s.buffered.Flush()) }
func (s *fileSink) Close() error                   { return s.explain(errors.Join(s.buffered.Flush(), s.file.Close())) }
func (*fileSink) weigh(c *value.Census)            { c.Add(fileBufferSize) }

func (s *fileSink) seek(position int64) error {
	seeker, ok := s.file.(io.Seeker)
	if !ok {
		return s.explain(errors.ErrUnsupported)
	}
	if err := s.Flush(); err != nil {
		return err
	}
	// A gap beyond the end makes the file longer, so it counts as output.
	end, err := seeker.Seek(0, io.SeekEnd)
	if err != nil {
		return s.explain(err)
	}
	if _, err := s.c.Output(int(max(position-end, 0))); err != nil {
		return err
	}
	_, err = seeker.Seek(position, io.SeekStart)
	return s.explain(err)
}

// explain reports a failed write, and drops what could not be written, so that
// the failure is not reported again after every later run.
func (s *fileSink) explain(err error) error {
	if err == nil {
		return nil
	}
	s.buffered.Reset(s.file)
	return FileError("error writing to stream port", s.name, err)
}
