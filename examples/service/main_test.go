package main

import (
	"encoding/json"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"
)

func TestService(t *testing.T) {
	server := httptest.NewServer(newHandler())
	defer server.Close()
	for _, c := range []struct {
		source              string
		status              int
		value, output, part string
	}{
		{`(define x 1) (display "hi") (checkSudoku sudoku1)`, http.StatusOK, "#t", "hi", ""},
		{`x`, http.StatusUnprocessableEntity, "", "", "eval:1:1"},
		{`(display 1) (let forever () (forever))`, http.StatusUnprocessableEntity, "", "1", "limit"},
		{`(make-vector 10000000000)`, http.StatusUnprocessableEntity, "", "", "memory"},
		{`(exit)`, http.StatusUnprocessableEntity, "", "", "exit"},
		{strings.Repeat(" ", maxSource+1), http.StatusRequestEntityTooLarge, "", "", "at most"},
	} {
		response, err := server.Client().Post(server.URL+"/eval", "text/plain", strings.NewReader(c.source))
		if err != nil {
			t.Fatal(err)
		}
		var got reply
		err = json.NewDecoder(response.Body).Decode(&got)
		response.Body.Close()
		if err != nil || response.StatusCode != c.status || got.Value != c.value || got.Output != c.output || !strings.Contains(got.Error, c.part) {
			t.Errorf("%.50s gave %d and %+v (%v)", c.source, response.StatusCode, got, err)
		}
	}
}
