package files

import (
	"io"
	"io/fs"
	"path"
	"path/filepath"
	"strings"
)

// maxLinks ends a cycle of symbolic links.
const maxLinks = 40

// ReadOnly lets a program read fsys, which it sees as the folder "/". Neither
// ".." nor a symbolic link leads out of it.
func ReadOnly(fsys fs.FS) System { return readOnly{fsys: fsys} }

type readOnly struct {
	none
	fsys fs.FS
}

func (r readOnly) Open(path string) (io.ReadCloser, error) {
	name, err := r.locate(path)
	if err != nil {
		return nil, err
	}
	return r.fsys.Open(name)
}

func (r readOnly) Stat(path string) (fs.FileInfo, error) {
	name, err := r.locate(path)
	if err != nil {
		return nil, err
	}
	return fs.Stat(r.fsys, name)
}

func (r readOnly) Lstat(given string) (fs.FileInfo, error) {
	name, err := inside(given)
	if err != nil {
		return nil, err
	}
	parent, err := r.locate(path.Dir(name))
	if err != nil {
		return nil, err
	}
	return fs.Lstat(r.fsys, path.Join(parent, path.Base(name)))
}

func (r readOnly) ReadDir(path string) ([]fs.DirEntry, error) {
	name, err := r.locate(path)
	if err != nil {
		return nil, err
	}
	return fs.ReadDir(r.fsys, name)
}

// inside turns a program's path into a name that an fs.FS accepts.
func inside(given string) (string, error) {
	name := path.Clean(strings.TrimLeft(filepath.ToSlash(given), "/"))
	if !fs.ValidPath(name) {
		return "", refuse("open", given)
	}
	return name, nil
}

// locate is inside, with the symbolic links followed here: os.DirFS would
// follow them wherever they lead.
func (r readOnly) locate(given string) (string, error) {
	name, err := inside(given)
	if _, hasLinks := r.fsys.(fs.ReadLinkFS); err != nil || !hasLinks {
		return name, err
	}
	for range maxLinks {
		link, rest := r.firstLink(name)
		if link == "" {
			return name, nil
		}
		target, err := fs.ReadLink(r.fsys, link)
		if err != nil {
			return "", err
		}
		name = path.Join(path.Dir(link), filepath.ToSlash(target), rest)
		if IsAbs(target) || !fs.ValidPath(name) {
			break
		}
	}
	return "", refuse("open", given)
}

// firstLink splits name after its first symbolic link, if it has one.
func (r readOnly) firstLink(name string) (link, rest string) {
	for rest = name; rest != ""; {
		var element string
		element, rest, _ = strings.Cut(rest, "/")
		link = path.Join(link, element)
		info, err := fs.Lstat(r.fsys, link)
		if err != nil {
			break
		}
		if info.Mode()&fs.ModeSymlink != 0 {
			return link, rest
		}
	}
	return "", ""
}
