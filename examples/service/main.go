// Service prices orders by rules in Scheme, which can be replaced while it runs
// and need not be trusted. It listens only on this computer:
//
//	go run ./examples/service
//	curl -d '{"items": [{"name": "tea", "cents": 250, "count": 2}]}' http://127.0.0.1:8080/price
//	curl -T examples/service/rules.rkt http://127.0.0.1:8080/rules
package main

import (
	"context"
	_ "embed"
	"encoding/json"
	"errors"
	"flag"
	"fmt"
	"io"
	"log"
	"net"
	"net/http"
	"sync/atomic"
	"time"

	"github.com/shido-scheme/shido"
)

const (
	maxBody    = 64 << 10
	maxRunning = 8 // so that all the interpreters together have a bound on memory too
	timeLimit  = 2 * time.Second
)

//go:embed rules.rkt
var firstRules string

func main() {
	port := flag.Int("port", 8080, "the port on 127.0.0.1; 0 takes a free one")
	flag.Parse()
	program, findings, err := prepare(context.Background(), firstRules)
	if program == nil {
		log.Fatal(findings, err)
	}
	listener, err := net.Listen("tcp", fmt.Sprint("127.0.0.1:", *port))
	if err != nil {
		log.Fatal(err)
	}
	log.Printf("post orders to http://%s/price", listener.Addr())
	server := http.Server{Handler: newHandler(program), ReadTimeout: 5 * time.Second, WriteTimeout: 15 * time.Second}
	log.Fatal(server.Serve(listener))
}

// A service shares one compiled program between requests, and never an interpreter.
type service struct {
	program atomic.Pointer[shido.Program]
	running chan struct{}
}

func newHandler(program *shido.Program) http.Handler {
	s := &service{running: make(chan struct{}, maxRunning)}
	s.program.Store(program)
	mux := http.NewServeMux()
	mux.Handle("POST /price", s.limited(s.price))
	mux.Handle("PUT /rules", s.limited(s.replaceRules))
	// Any web page that the user has open could post here otherwise.
	return http.NewCrossOriginProtection().Handler(mux)
}

// A refusal is the reply to what cannot be done. Rules raise one, as a hash.
type refusal struct {
	Status int    `json:"-"`
	Reason string `json:"reason"`
}

func (s *service) price(ctx context.Context, body []byte) (status int, reply any) {
	var order Order
	if err := json.Unmarshal(body, &order); err != nil {
		return refuse(http.StatusBadRequest, err)
	}
	quote, err := price(ctx, s.program.Load(), &order)
	if failure, ok := errors.AsType[*shido.Error](err); ok {
		raised, _ := failure.Raised()
		if r, err := shido.As[refusal](raised); err == nil && r.Status/100 == 4 {
			return r.Status, r
		}
	}
	if err != nil {
		return refuse(http.StatusInternalServerError, err)
	}
	return http.StatusOK, quote
}

func (s *service) replaceRules(ctx context.Context, body []byte) (status int, reply any) {
	program, findings, err := prepare(ctx, string(body))
	switch {
	case err != nil:
		return refuse(http.StatusUnprocessableEntity, err)
	case program == nil:
		return http.StatusUnprocessableEntity, findings
	}
	s.program.Store(program)
	return http.StatusOK, struct{}{}
}

func refuse(status int, err error) (int, any) { return status, refusal{Reason: err.Error()} }

// An endpoint answers a request's body with something to write as JSON.
type endpoint func(ctx context.Context, body []byte) (status int, reply any)

// limited bounds the size and the time of requests, and how many run at once.
func (s *service) limited(answer endpoint) http.HandlerFunc {
	serve := func(w http.ResponseWriter, r *http.Request) (int, any) {
		body, err := io.ReadAll(http.MaxBytesReader(w, r.Body, maxBody))
		if errors.As(err, new(*http.MaxBytesError)) {
			return refuse(http.StatusRequestEntityTooLarge, fmt.Errorf("a request may have at most %d bytes", maxBody))
		} else if err != nil {
			return refuse(http.StatusBadRequest, err)
		}
		ctx, cancel := context.WithTimeout(r.Context(), timeLimit)
		defer cancel()
		select {
		case s.running <- struct{}{}:
			defer func() { <-s.running }()
			return answer(ctx, body)
		case <-ctx.Done():
			return refuse(http.StatusServiceUnavailable, errors.New("too many requests are running"))
		}
	}
	return func(w http.ResponseWriter, r *http.Request) {
		status, reply := serve(w, r)
		w.Header().Set("Content-Type", "application/json")
		w.WriteHeader(status)
		if err := json.NewEncoder(w).Encode(reply); err != nil {
			log.Print(err)
		}
	}
}
