// Package prelude holds the part of the library that is written in Scheme.
//
// It is a part of the interpreter, exported for reading. Programs that embed
// Scheme use package shido.
package prelude

import (
	"embed"
	"io/fs"
)

//go:embed *.scm
var files embed.FS

//go:embed */*
var libraries embed.FS

// Files gives the Scheme source of the standard names, a file for each family.
func Files() fs.FS { return files }

// Libraries gives the Scheme source of the libraries that a program must require, in their folders.
func Libraries() fs.FS { return libraries }
