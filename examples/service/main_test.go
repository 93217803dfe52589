package main

import (
	"fmt"
	"net/http"
	"net/http/httptest"
	"strings"
	"sync"
	"testing"
)

const tea = `"items": [{"name": "tea", "cents": 250, "count": 2}]`

// start gives a func that makes a request of a new service, and checks the reply.
func start(t *testing.T) func(route, body string, status int, part string) {
	t.Helper()
	program, findings, err := prepare(t.Context(), firstRules)
	if program == nil {
		t.Fatal(findings, err)
	}
	handler := newHandler(program)
	return func(route, body string, status int, part string) {
		t.Helper()
		method, path, _ := strings.Cut(route, " ")
		reply := httptest.NewRecorder()
		handler.ServeHTTP(reply, httptest.NewRequestWithContext(t.Context(), method, path, strings.NewReader(body)))
		if reply.Code != status || !strings.Contains(reply.Body.String(), part) {
			t.Errorf("%s %.80s gave %d %s", route, body, reply.Code, reply.Body)
		}
	}
}

func TestPrices(t *testing.T) {
	expect := start(t)
	expect("POST /price", `{`+tea+`}`, http.StatusOK, `{"cents":500}`)
	expect("POST /price", `{"coupon": "HALF", `+tea+`}`, http.StatusOK, `{"cents":250}`)
	expect("POST /price", `{"customer": {"since": "2001-01-01T00:00:00Z"}, `+tea+`}`, http.StatusOK, `{"cents":450}`)
	expect("POST /price", `{"items": [{"name": "pie"}]}`, http.StatusConflict, "pie is sold out")
	expect("POST /price", `{`, http.StatusBadRequest, "JSON")
	expect("POST /price", strings.Repeat(" ", maxBody+1), http.StatusRequestEntityTooLarge, "at most")
}

func TestRequestsAtOnce(t *testing.T) {
	expect := start(t)
	var all sync.WaitGroup
	for n := range 200 {
		all.Go(func() {
			expect("POST /price", fmt.Sprintf(`{"items": [{"name": "tea", "cents": 3, "count": %d}]}`, n), http.StatusOK, fmt.Sprintf(":%d}", 3*n))
		})
	}
	all.Wait()
}

func TestReplacingRules(t *testing.T) {
	expect := start(t)
	rules := func(body string) string { return "#lang racket\n(provide price)\n(define (price o) " + body + ")" }
	expect("PUT /rules", rules(`(customer-card (order-customer o))`), http.StatusUnprocessableEntity, "customer-card is not defined")
	expect("PUT /rules", rules(`(now o)`), http.StatusUnprocessableEntity, `"Line":3`)
	expect("PUT /rules", "#lang racket", http.StatusUnprocessableEntity, "must provide price")
	expect("POST /price", `{`+tea+`}`, http.StatusOK, "500")
	for body, part := range map[string]string{
		`(price o)`: "limit", `(make-vector 10000000000)`: "memory", `(exit)`: "exit", `(hash 'cents "free")`: "at cents", `(raise (hash 'status 0))`: "raised",
	} {
		expect("PUT /rules", rules(body), http.StatusOK, "")
		expect("POST /price", `{}`, http.StatusInternalServerError, part)
	}
}
