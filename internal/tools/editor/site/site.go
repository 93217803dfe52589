// Package site makes the editor into files that any web host can serve.
package site

import (
	"crypto/sha256"
	"encoding/json"
	"fmt"
	"io/fs"

	"github.com/shido-scheme/shido/internal/tools/editor"
)

// offline is the service worker, which keeps the other files in the browser.
const offline = "offline.js"

// Files gives a site's files: the page's, with its setup.
func Files(page fs.FS, setup editor.Setup) ([]editor.File, error) {
	setup.Mode, setup.Languages = editor.Site, editor.Languages()
	encoded, err := json.Marshal(setup)
	if err != nil {
		return nil, err
	}
	entries, err := fs.ReadDir(page, ".")
	if err != nil {
		return nil, err
	}
	site := []editor.File{{Name: "setup.json", Bytes: encoded}}
	var script []byte
	for _, entry := range entries {
		content, err := fs.ReadFile(page, entry.Name())
		if err != nil {
			return nil, err
		}
		if entry.Name() == offline {
			script = content
		} else {
			site = append(site, editor.File{Name: entry.Name(), Bytes: content})
		}
	}
	// It goes last, so that a browser never takes a half-written site for a new edition.
	return append(site, editor.File{Name: offline, Bytes: append(manifest(site), script...)}), nil
}

// manifest tells the service worker what to keep. A browser fetches all again when this text changes.
func manifest(site []editor.File) []byte {
	edition, names := sha256.New(), ""
	for _, file := range site {
		edition.Write(file.Bytes)
		names += fmt.Sprintf("%q, ", file.Name)
	}
	return fmt.Appendf(nil, "const manifest = { edition: \"%.8x\", files: [%s] };\n", edition.Sum(nil), names)
}
