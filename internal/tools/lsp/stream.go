package lsp

import (
	"bufio"
	"context"
	"encoding/json"
	"fmt"
	"io"
	"strconv"
	"strings"
	"sync"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/meter"
)

// maxMessage has room for the largest program, with its escapes.
const maxMessage = 2 * meter.MaxSourceSize

// Serve runs a Server on a pair of streams, until the editor says exit or goes.
// It reports whether the editor shut the server down first.
func Serve(ctx context.Context, in io.Reader, out io.Writer, system files.System, version string) (orderly bool) {
	server := New(system, version, func(message []byte) {
		fmt.Fprintf(out, "Content-Length: %d\r\n\r\n%s", len(message), message)
	})
	ctx, stop := context.WithCancel(ctx)
	defer stop()
	waiting := &inbox{jobs: make(chan func(), 1024)}
	go waiting.fill(ctx, bufio.NewReader(in), server)
	for job := range waiting.jobs {
		if job(); server.exited {
			break
		}
		if len(waiting.jobs) == 0 {
			waiting.cancellable(ctx, diagnosing, server.Diagnose)()
		}
	}
	return server.shutDown
}

// An inbox reads ahead of the server, so that work can be cancelled while it waits or runs.
type inbox struct {
	jobs    chan func()
	cancels sync.Map // from a request's id to its context.CancelFunc
}

// diagnosing stands for Diagnose among the ids, which are JSON.
const diagnosing = "diagnose"

func (b *inbox) fill(ctx context.Context, in *bufio.Reader, server *Server) {
	defer close(b.jobs)
	for {
		data, err := readMessage(in)
		if err != nil {
			return
		}
		var m struct {
			ID     json.RawMessage
			Method string
			Params struct{ ID json.RawMessage }
		}
		_ = json.Unmarshal(data, &m) // the server answers a faulty message
		select {
		case b.jobs <- b.cancellable(ctx, string(m.ID), func(ctx context.Context) { server.Handle(ctx, data) }):
		case <-ctx.Done():
			return
		}
		switch m.Method {
		case "$/cancelRequest":
			b.cancel(string(m.Params.ID))
		case "textDocument/didChange", "shutdown":
			b.cancel(diagnosing)
		}
	}
}

func (b *inbox) cancellable(ctx context.Context, id string, work func(context.Context)) (job func()) {
	ctx, cancel := context.WithCancel(ctx)
	b.cancels.Store(id, cancel)
	return func() {
		defer cancel()
		defer b.cancels.Delete(id)
		work(ctx)
	}
}

func (b *inbox) cancel(id string) {
	if cancel, found := b.cancels.Load(id); found {
		cancel.(context.CancelFunc)()
	}
}

// readMessage reads the next body. It looks for the length anywhere in a line,
// which finds its feet again after a header that was missing or too short.
func readMessage(in *bufio.Reader) ([]byte, error) {
	const header = "content-length:"
	for length := -1; ; {
		chunk, err := in.ReadSlice('\n')
		if err != nil && err != bufio.ErrBufferFull { //nolint:errorlint // bufio gives it as it is
			return nil, err
		}
		line := strings.ToLower(strings.TrimSpace(string(chunk)))
		if at := strings.LastIndex(line, header); at >= 0 {
			if length, err = strconv.Atoi(strings.TrimSpace(line[at+len(header):])); err != nil || length < 0 || length > maxMessage {
				return nil, nil // an empty body, which gets its error
			}
		} else if line == "" && length >= 0 {
			body := make([]byte, length)
			_, err := io.ReadFull(in, body)
			return body, err
		}
	}
}
