package editor

import (
	"context"
	"time"

	"github.com/shido-scheme/shido/internal/base/meter"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/language"
)

// Rules are what the command line's flags ask of every program.
type Rules struct {
	Language string        `json:"language,omitempty"` // in place of the #lang line
	Strict   bool          `json:"strict,omitempty"`
	Quiet    bool          `json:"quiet,omitempty"`
	NoSudoku bool          `json:"noSudoku,omitempty"`
	Timeout  time.Duration `json:"timeout,omitempty"` // of each job
	Limits   meter.Limits  `json:"limits"`
}

func (r Rules) config() engine.Config {
	config := engine.Config{Strict: r.Strict, NoSudoku: r.NoSudoku, Limits: r.Limits}
	if r.Language != "" {
		config.Language = language.All.Named(r.Language)
	}
	return config
}

func (r Rules) jobContext() (context.Context, context.CancelFunc) {
	if r.Timeout == 0 {
		return context.WithCancel(context.Background())
	}
	return context.WithTimeout(context.Background(), r.Timeout)
}
