// Service evaluates the Scheme that is posted to it, under limits. It listens
// only on this computer:
//
//	go run ./examples/service
//	curl --data-binary '(checkSudoku sudoku1)' http://127.0.0.1:8080/eval
package main

import (
	"context"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"strings"
	"time"

	"github.com/shido-scheme/shido"
)

const (
	maxSource  = 64 << 10
	maxRunning = 8 // so that all the interpreters together have a bound on memory too
	timeLimit  = 2 * time.Second
)

var limits = shido.Limits{Steps: 1e7, Memory: 16 << 20, Output: 64 << 10, Depth: 10_000}

func main() {
	port := flag.Int("port", 8080, "the port on 127.0.0.1; 0 takes a free one")
	flag.Parse()
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("post Scheme to http://%s/eval", listener.Addr())
	server := http.Server{Handler: newHandler(), ReadTimeout: 5 * time.Second, WriteTimeout: 15 * time.Second}
	log.Fatal(server.Serve(listener))
}

// A reply has a value or an error.
type reply struct {
	Value  string `json:"value,omitempty"`
	Error  string `json:"error,omitempty"`
	Hint   string `json:"hint,omitempty"`
	Output string `json:"output"`
	Steps  int64  `json:"steps"`
}

func newHandler() http.Handler {
	running := make(chan struct{}, maxRunning)
	mux := http.NewServeMux()
	mux.HandleFunc("POST /eval", func(w http.ResponseWriter, r *http.Request) {
		source, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxSource))
		if errors.As(err, new(*http.MaxBytesError)) {
			respond(w, http.StatusRequestEntityTooLarge, reply{Error: fmt.Sprintf("a program may have at most %d bytes", maxSource)})
			return
		} else if err != nil {
			respond(w, http.StatusBadRequest, reply{Error: err.Error()})
			return
		}
		select {
		case running <- struct{}{}:
			defer func() { <-running }()
			status, result := evaluate(r.Context(), string(source))
			respond(w, status, result)
		default:
			respond(w, http.StatusServiceUnavailable, reply{Error: "too many programs are running"})
		}
	})
	// Any web page that the user has open could post here otherwise.
	return http.NewCrossOriginProtection().Handler(mux)
}

// evaluate gives each program an interpreter of its own, so none sees another's definitions.
func evaluate(ctx context.Context, source string) (status int, result reply) {
	var output strings.Builder
	in, err := shido.New(shido.Config{Stdout: &output, Stderr: &output, Limits: limits})
	if err != nil {
		return http.StatusInternalServerError, reply{Error: err.Error()}
	}
	ctx, cancel := context.WithTimeout(ctx, timeLimit)
	defer cancel()
	v, err := in.Eval(ctx, source)
	result = reply{Output: output.String(), Steps: in.Usage().Steps}
	if report, failed := errors.AsType[*shido.Error](err); failed {
		result.Error, result.Hint = report.Error(), report.Hint
		return http.StatusUnprocessableEntity, result
	}
	result.Value = v.String()
	return http.StatusOK, result
}

func respond(w http.ResponseWriter, status int, result reply) {
	w.Header().Set("Content-Type", "application/json")
	w.WriteHeader(status)
	if err := json.NewEncoder(w).Encode(result); err != nil {
		log.Print(err)
	}
}
