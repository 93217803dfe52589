// Package assets holds the editor's page and the wasm build of shido, once they have been generated.
package assets

import (
	"embed"
	"errors"
	"io/fs"
)

//go:generate node ../web/build.mjs

// The pattern must match something in a fresh clone, so the folder has a .gitignore.
//
//go:embed all:dist
var dist embed.FS

// ErrNotBuilt says that this binary was made with Go alone.
var ErrNotBuilt = errors.New("this shido was built without the editor")

// Hint says how to mend ErrNotBuilt.
const Hint = "run go generate ./... in shido's source (it needs Node and npm) and build again, or use a release archive"

// Page gives the page's files.
func Page() (fs.FS, error) {
	if _, err := fs.Stat(dist, "dist/page/index.html"); err != nil {
		return nil, ErrNotBuilt
	}
	return fs.Sub(dist, "dist/page")
}
