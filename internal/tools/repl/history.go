package repl

import (
	"bytes"
	"encoding/json"
	"io"
	"os"
	"path/filepath"
	"runtime"
	"slices"
)

const (
	historySize  = 1000     // entries that are recalled
	longestEntry = 16 << 10 // bytes; a longer input is not kept
	historyTail  = 4 << 20  // bytes that are read from the end of the file
)

// HistoryPath gives the file that keeps the history, or "" for none.
func HistoryPath() string {
	if path, set := os.LookupEnv("SHIDO_HISTORY"); set {
		return path
	}
	state := os.Getenv("XDG_STATE_HOME")
	if !filepath.IsAbs(state) && runtime.GOOS == "windows" {
		state = os.Getenv("LOCALAPPDATA")
	}
	if !filepath.IsAbs(state) {
		home, err := os.UserHomeDir()
		if err != nil {
			return ""
		}
		state = filepath.Join(home, ".local", "state")
	}
	return filepath.Join(state, "shido", "history")
}

// A history is a file with a JSON string on each line; any other line is passed over.
// It is only ever appended to, an entry in one write, so several REPLs can share it.
// If the file cannot be used, the history lasts for one run.
type history struct {
	path string
	last string
}

// load gives the latest entries, the oldest first.
func (h *history) load() (entries []string) {
	if info, err := os.Stat(h.path); err != nil || !info.Mode().IsRegular() {
		return nil
	}
	file, err := os.Open(h.path)
	if err != nil {
		return nil
	}
	defer file.Close()
	_, _ = file.Seek(-historyTail, io.SeekEnd) // a shorter file is read from its start
	data, _ := io.ReadAll(file)
	for _, line := range slices.Backward(bytes.Split(data, []byte("\n"))) {
		var entry string
		if json.Unmarshal(line, &entry) == nil && entry != "" {
			if entries = append(entries, entry); len(entries) == historySize {
				break
			}
		}
	}
	slices.Reverse(entries)
	return entries
}

func (h *history) add(entry string) {
	if h.path == "" || entry == h.last {
		return
	}
	h.last = entry
	_ = os.MkdirAll(filepath.Dir(h.path), 0o700)
	file, err := os.OpenFile(h.path, os.O_RDWR|os.O_APPEND|os.O_CREATE, 0o600)
	if err != nil {
		return
	}
	defer file.Close()
	var line bytes.Buffer
	if info, err := file.Stat(); err == nil && info.Mode().IsRegular() {
		_ = file.Chmod(0o600) // whoever made it, what is typed is private
		lastByte := []byte{0}
		if _, err := file.ReadAt(lastByte, info.Size()-1); err == nil && lastByte[0] != '\n' {
			line.WriteByte('\n') // after a write that was cut short
		}
	}
	encoder := json.NewEncoder(&line)
	encoder.SetEscapeHTML(false)
	if encoder.Encode(entry) == nil {
		_, _ = file.Write(line.Bytes())
	}
}
