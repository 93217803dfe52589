// Package autograder packs a rubric and shido into a zip that Gradescope runs.
package autograder

import (
	"archive/zip"
	"bytes"
	"encoding/binary"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"slices"
	"strings"
	"time"

	"github.com/shido-scheme/shido/internal/tools/grade"
)

const setup = `#!/bin/sh
# shido needs nothing installed.
exit 0
`

// Gradescope unpacks the zip into /autograder/source, and runs a copy of this
// script from /autograder. Looking from its own place lets a teacher try it anywhere.
const run = `#!/bin/sh
set -eu
here=$(dirname "$0")
for root in "$here" "$here/.." /autograder; do
	if [ -f "$root/source/shido" ]; then break; fi
done
chmod +x "$root/source/shido"
mkdir -p "$root/results"
exec "$root/source/shido" grade --single --format gradescope %s--output "$root/results/results.json" \
	-- "$root/source/assignment/"%s "$root/submission"
`

// ErrDynamic is what CheckProgram says of a program that runs on some of Gradescope's images.
var ErrDynamic = errors.New("needs the C library of the machine that built it")

// CheckProgram says why a program would not run on every image of Gradescope's, or gives nil.
// It reads the header itself, since debug/elf would add to the start of every command.
func CheckProgram(program []byte) error {
	const systemAt, machineAt, segmentsAt, segmentSizeAt, segmentCountAt, headerSize = 7, 18, 32, 54, 56, 64
	const generic, linux, amd64, interpreter = 0, 3, 62, 3
	order := binary.LittleEndian
	if len(program) < headerSize || !bytes.HasPrefix(program, []byte("\x7fELF")) ||
		program[systemAt] != generic && program[systemAt] != linux || order.Uint16(program[machineAt:]) != amd64 {
		return errors.New("is not for Linux on x86-64")
	}
	at := order.Uint64(program[segmentsAt:])
	for range order.Uint16(program[segmentCountAt:]) {
		if at > uint64(len(program)-4) {
			return errors.New("is cut short")
		}
		if order.Uint32(program[at:]) == interpreter {
			return ErrDynamic
		}
		at += uint64(order.Uint16(program[segmentSizeAt:]))
	}
	return nil
}

// Pack writes the zip. The flags are passed on to shido grade.
func Pack(w io.Writer, assignment *grade.Assignment, program []byte, flags []string) error {
	var options string
	for _, flag := range flags {
		options += quoted(flag) + " "
	}
	entries := []entry{
		{"setup.sh", 0o755, []byte(setup)},
		{"run_autograder", 0o755, fmt.Appendf(nil, run, options, quoted(assignment.RubricPath))},
		{"shido", 0o755, program},
	}
	names := append([]string{assignment.RubricPath}, assignment.Needs()...)
	slices.Sort(names)
	for _, name := range slices.Compact(names) {
		data, err := fs.ReadFile(os.DirFS(assignment.Folder), name)
		if err != nil {
			return err
		}
		entries = append(entries, entry{"assignment/" + name, 0o644, data})
	}
	archive := zip.NewWriter(w)
	for _, e := range entries {
		if err := e.write(archive); err != nil {
			return err
		}
	}
	return archive.Close()
}

type entry struct {
	name string
	mode fs.FileMode
	data []byte
}

// write gives every entry one date, so that the same files make the same zip.
func (e entry) write(archive *zip.Writer) error {
	header := &zip.FileHeader{Name: e.name, Method: zip.Deflate, Modified: time.Date(2000, time.January, 1, 0, 0, 0, 0, time.UTC)}
	header.SetMode(e.mode)
	w, err := archive.CreateHeader(header)
	if err == nil {
		_, err = w.Write(e.data)
	}
	return err
}

func quoted(word string) string { return "'" + strings.ReplaceAll(word, "'", `'\''`) + "'" }
