package serve

import (
	"crypto/rand"
	"crypto/sha256"
	"errors"
	"fmt"
	"hash/crc32"
	"io/fs"
	"os"
	"path"
	"slices"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/tools/editor"
)

const (
	largestFile = 8 << 20
	mostListed  = 2000 // files and folders
)

var errTooLarge = errors.New("it is larger than 8 MB, the editor's limit")

// Folder serves the editor on a folder's files, with one of them open unless that is "".
// Programs run under the rules, with that folder and no more.
func Folder(page fs.FS, folderPath, open string, rules editor.Rules) (*Server, error) {
	root, err := os.OpenRoot(folderPath)
	if err != nil {
		return nil, err
	}
	system, err := files.Writable(files.None(), folderPath)
	if err != nil {
		return nil, errors.Join(err, root.Close())
	}
	f := &folder{root: root}
	s := &Server{page: page, setup: editor.Setup{Mode: editor.Edit, Folder: folderPath, Open: open, Languages: editor.Languages()}}
	s.converse = func(send func([]byte)) *editor.Conversation {
		c := editor.New(system, rules, send)
		editor.Answer(c, "list", f.list)
		editor.Answer(c, "read", f.read)
		editor.Answer(c, "write", f.write)
		return c
	}
	s.release = root.Close
	// A browser keeps unsaved text by port, so a folder asks for the same ones each time.
	port := 20000 + int(crc32.ChecksumIEEE([]byte(folderPath))%10000)
	return s, s.start(port, port+1, port+2)
}

// A folder is the files that the page may open and save. Its root lets neither ".." nor a link lead out.
type folder struct {
	root   *os.Root
	saving sync.Mutex
}

// list gives the names of the files, those nearest the top first.
func (f *folder) list(struct{}) ([]string, error) {
	names, folders := []string{}, []string{"."}
	for i := 0; i < len(folders); i++ {
		entries, _ := fs.ReadDir(f.root.FS(), folders[i]) // one that is closed to the user shows nothing
		for _, entry := range entries {
			name := path.Join(folders[i], entry.Name())
			switch {
			case len(names)+len(folders) > mostListed:
				return names, nil
			case strings.HasPrefix(entry.Name(), "."), strings.HasSuffix(name, "~"), slices.Contains([]string{"compiled", "node_modules"}, entry.Name()):
			case entry.IsDir():
				folders = append(folders, name)
			default:
				if info, err := f.root.Stat(name); err == nil && info.Mode().IsRegular() {
					names = append(names, name)
				}
			}
		}
	}
	return names, nil
}

// A stored file has a Version that changes with its content, and is "" if there is no file.
type stored struct {
	Bytes   []byte `json:"bytes"`
	Version string `json:"version"`
}

// A change replaces the version that the page last saw. With no Bytes it removes the file.
type change struct {
	editor.File
	Version string `json:"version"`
}

func versionOf(content []byte) string { return fmt.Sprintf("%x", sha256.Sum256(content)) }

// read leaves out the bytes of a version that the page has already.
func (f *folder) read(known change) (stored, error) {
	info, err := f.root.Stat(known.Name)
	switch {
	case errors.Is(err, fs.ErrNotExist):
		return stored{}, nil
	case err != nil:
		return stored{}, cause(err)
	case !info.Mode().IsRegular():
		return stored{}, errors.New("it is not an ordinary file")
	case info.Size() > largestFile:
		return stored{}, errTooLarge
	}
	content, err := f.root.ReadFile(known.Name)
	if version := versionOf(content); err != nil || version != known.Version {
		return stored{content, version}, cause(err)
	}
	return stored{Version: known.Version}, nil
}

type written struct {
	Version  string `json:"version"`
	Conflict bool   `json:"conflict,omitempty"` // so nothing was written
}

func (f *folder) write(c change) (written, error) {
	f.saving.Lock()
	defer f.saving.Unlock()
	switch old, err := f.read(c); {
	case err != nil:
		return written{}, err
	case old.Version != c.Version:
		return written{old.Version, true}, nil
	case c.Bytes == nil:
		return written{}, cause(f.root.Remove(c.Name))
	case len(c.Bytes) > largestFile:
		return written{}, errTooLarge
	}
	return written{Version: versionOf(c.Bytes)}, cause(f.replace(c.Name, c.Bytes))
}

// replace writes a file whole or not at all. It keeps its mode, and a link to it stays a link.
func (f *folder) replace(name string, content []byte) error {
	folder, _ := path.Split(name)
	if target, err := f.root.Readlink(name); err == nil {
		return f.replace(folder+target, content) // read has found that it ends, and inside the folder
	}
	if err := f.root.MkdirAll(folder+".", 0o777); err != nil {
		return err
	}
	draft := folder + ".shido-" + rand.Text()
	defer f.root.Remove(draft) //nolint:errcheck // it is gone if all went well
	if err := f.root.WriteFile(draft, content, 0o666); err != nil {
		return err
	}
	if old, err := f.root.Stat(name); err == nil {
		if old.Mode().Perm()&0o200 == 0 {
			return errors.New("the file is read-only")
		}
		_ = f.root.Chmod(draft, old.Mode().Perm()) // not every file system has modes
	}
	return f.root.Rename(draft, name)
}

// cause leaves out the path, which the page says better.
func cause(err error) error {
	if failure, ok := errors.AsType[*fs.PathError](err); ok {
		return failure.Err
	}
	return err
}
