package editor

import (
	"cmp"

	"github.com/shido-scheme/shido/internal/lang/language"
	"github.com/shido-scheme/shido/internal/tools/grade/marking"
)

// A Setup is what the page fetches first, as setup.json.
type Setup struct {
	Mode      Mode            `json:"mode"`
	Folder    string          `json:"folder,omitempty"`   // on the user's disk
	Open      string          `json:"open,omitempty"`     // the file to show
	Starters  []File          `json:"starters,omitempty"` // of a site
	Languages []Language      `json:"languages,omitempty"`
	Checks    *marking.Public `json:"checks,omitempty"` // of a site
	Rules     Rules           `json:"rules,omitzero"`   // of a site
}

// A Mode says where the page finds its files and its machine.
type Mode string

// The modes.
const (
	Edit   Mode = "edit"   // behind a socket
	Site   Mode = "site"   // in the browser
	Window Mode = "window" // there is only a world to show
)

// A Language is one that the page offers.
type Language struct {
	Name  string `json:"name"` // for the #lang line; a plain file has none
	Title string `json:"title"`
}

// Languages lists them all.
func Languages() (all []Language) {
	for _, l := range language.All {
		if l != language.Plain {
			all = append(all, Language{l.Name, cmp.Or(l.Title, l.Name)})
		}
	}
	return append(all, Language{"", "no #lang line"})
}
