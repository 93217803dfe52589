package files

import "io"

// Frozen gives the files of a System to read only. For nil it gives nil.
func Frozen(under System) System {
	if under == nil {
		return nil
	}
	return frozen{under}
}

type frozen struct{ System }

func (frozen) Create(path string, flags int) (io.WriteCloser, error) {
	return none{}.Create(path, flags)
}
func (frozen) Mkdir(path string) error      { return none{}.Mkdir(path) }
func (frozen) Remove(path string) error     { return none{}.Remove(path) }
func (frozen) Rename(from, to string) error { return none{}.Rename(from, to) }
