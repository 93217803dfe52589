//go:build !js

package meter

// shareThread has nothing to do where Go preempts a goroutine.
func shareThread() {}
