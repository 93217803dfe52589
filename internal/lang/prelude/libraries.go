package prelude

import (
	"io/fs"
	"slices"
	"strings"
)

// Open indexes the library at a path, or gives nil if there is none. As in
// Racket, srfi/1 is srfi/1.scm and json is json/main.scm. A long library goes on
// in files such as json/main.writing.scm.
func Open(libraries fs.FS, path string) (*Index, error) {
	if !strings.Contains(path, "/") {
		path += "/main"
	}
	if strings.ContainsAny(path, `.*?[\`) || !fs.ValidPath(path) {
		return nil, nil
	}
	names, err := fs.Glob(libraries, path+".*")
	first := slices.Index(names, path+".scm")
	if err != nil || first < 0 {
		return nil, err
	}
	return newIndex(libraries, slices.Concat(names[first:first+1], names[:first], names[first+1:]), 0)
}

// Paths lists the libraries that Open finds.
func Paths(libraries fs.FS) (paths []string) {
	_ = fs.WalkDir(libraries, ".", func(name string, _ fs.DirEntry, _ error) error { // the function never fails
		if path, isScheme := strings.CutSuffix(name, ".scm"); isScheme && strings.Contains(path, "/") && !strings.Contains(path, ".") {
			if collection, isMain := strings.CutSuffix(path, "/main"); isMain && !strings.Contains(collection, "/") {
				path = collection
			}
			paths = append(paths, path)
		}
		return nil
	})
	return paths
}
