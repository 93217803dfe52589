package shido_test

import (
	"context"
	"encoding/json"
	"errors"
	"io/fs"
	"math/big"
	"reflect"
	"strings"
	"testing"
	"time"

	"github.com/shido-scheme/shido"
)

type (
	Customer struct {
		Name     string
		Password string
		Latest   *Purchase
	}
	Purchase struct {
		*Audit
		Total    int
		Coupon   *string
		Customer *Customer
		Vault    *chain
		Paid     bool `shido:"paid?"`
		Withheld int  `shido:"-"`
	}
	Audit  struct{ Clerk string }
	member struct {
		Customer
		Level int
	}
)

func (p *Purchase) Share(ctx context.Context, people int) (int, error) {
	if people < 0 {
		return 0, fs.ErrInvalid
	}
	return p.Total / people, ctx.Err()
}

func (p *Purchase) Refund() { p.Total = 0 }

func withPurchases(t *testing.T) (*shido.Interpreter, *Purchase) {
	t.Helper()
	in, coupon := newInterpreter(t, shido.Config{}), "SPRING"
	err := errors.Join(
		shido.Expose[Purchase](in, "Total", "Coupon", "Customer", "Vault", "Paid", "Clerk", "Share"),
		shido.Expose[*Customer](in, "Name", "Latest"))
	if err != nil {
		t.Fatal(err)
	}
	purchase := &Purchase{Total: 120, Coupon: &coupon, Vault: &chain{}}
	purchase.Customer = &Customer{"Ada", "secret", purchase}
	define(t, in, "p", purchase)
	define(t, in, "blank", Purchase{})
	return in, purchase
}

func TestExposedMembers(t *testing.T) {
	in, purchase := withPurchases(t)
	expectValue(t, in, `(list (purchase-total p) (purchase-coupon p) (purchase-paid? p) (purchase-share p 3))`, `(120 "SPRING" #f 40)`)
	expectValue(t, in, `(customer-name (purchase-customer p))`, `"Ada"`)
	expectValue(t, in, `(equal? p (customer-latest (purchase-customer p)))`, "#t")
	expectValue(t, in, `(map purchase? (list p blank #f (purchase-customer p)))`, "(#t #t #f #f)")
	expectValue(t, in, `(list (purchase-coupon blank) (purchase-customer blank) (purchase-clerk blank) (purchase-share blank 1))`, "(#f #f #f 0)")
	purchase.Total = 7
	expectValue(t, in, "#lang racket\n(purchase-total p)", "7")
	if v := evaluate(t, in, `p`); as[*Purchase](t, v) != purchase || as[Purchase](t, v).Total != 7 {
		t.Error("the handle did not come back")
	}
	expectError(t, evalError(t, in, `(customer-name (purchase-customer blank))`), "Customer")
	expectError(t, evalError(t, in, `(purchase-share p 0)`), "divide by zero")
	expectError(t, evalError(t, in, `(purchase-share p "all")`), "integer")
	if err := evalError(t, in, `(purchase-share p -1)`); !errors.Is(err, fs.ErrInvalid) {
		t.Errorf("got %v", err)
	}
}

func TestWhatIsNotExposedIsOutOfReach(t *testing.T) {
	in, _ := withPurchases(t)
	define(t, in, "members", []any{member{Customer{Name: "Bo", Password: "secret"}, 1}, Customer{Password: "secret"}})
	define(t, in, "greet", func(*Customer, Customer, member) {})
	expectValue(t, in, `members`, `(#hash((latest . #f) (level . 1) (name . "Bo")) #<go:shido_test.Customer>)`)
	expectValue(t, in, `(purchase-vault p)`, "#<go:*shido_test.chain>")
	expectValue(t, in, `(greet (cadr members) (purchase-customer p) (car members))`, "#<void>")
	for source, want := range map[string]string{
		`(purchase-refund p)`:                            "not defined",
		`(customer-password (purchase-customer p))`:      "not defined",
		`(greet (hash 'name "x") (cadr members) (hash))`: "Customer",
		`(greet #f (hash 'name "x") (hash))`:             "Customer",
		`(greet #f (cadr members) (hash 'password "x"))`: "no field password",
	} {
		expectError(t, evalError(t, in, source), want)
	}
	_, err := json.Marshal(evaluate(t, in, `(list p)`))
	expectError(t, err, "at [0]: expected data that JSON can hold")
}

func TestExposeRefuses(t *testing.T) {
	in := newInterpreter(t, shido.Config{})
	expectError(t, shido.Expose[Purchase](in), "name the fields")
	expectError(t, shido.Expose[Purchase](in, "Total", "Totl"), "no exported field or method Totl")
	expectError(t, shido.Expose[Purchase](in, "Withheld"), "tag")
	expectError(t, shido.Expose[order](in, "origin"), "no exported")
	expectError(t, shido.Expose[*string](in, "Len"), "only a struct")
	expectError(t, shido.Expose[int](in), "neither")
	expectError(t, shido.Expose[*big.Int](in, "Sign"), "already")
	expectError(t, shido.Expose[struct{ A int }](in, "A"), "no name")
	if v, found := in.Lookup("purchase-total"); found {
		t.Errorf("a failed Expose defined %v", v)
	}
	type purchase struct{ Total int }
	expectError(t, errors.Join(shido.Expose[Purchase](in, "Total"), shido.Expose[purchase](in, "Total")), "has taken the name")
	type Cart struct{ ItemName, ID, Id string } //nolint:revive // two spellings of one name
	type CartItem struct{ Name string }
	expectError(t, shido.Expose[Cart](in, "ID", "Id"), "Cart.ID has taken the name cart-id")
	expectError(t, errors.Join(shido.Expose[Cart](in, "ItemName"), shido.Expose[CartItem](in, "Name")), "Cart.ItemName has taken the name cart-item-name")
	if err := shido.Expose[Cart](in, "ItemName", "ID"); err != nil {
		t.Errorf("naming a member again: %v", err)
	}
}

func TestExposedTimesAndPointers(t *testing.T) {
	type booking struct {
		Start time.Time
		End   *time.Time
		Stay  time.Duration
		Note  *string
	}
	in := newInterpreter(t, shido.Config{})
	if err := errors.Join(shido.Expose[time.Time](in), shido.Expose[time.Duration](in), shido.Expose[*string](in), shido.Expose[*any](in)); err != nil {
		t.Fatal(err)
	}
	original := booking{time.Unix(-2, 25e7).UTC(), new(time.Unix(86400, 0).UTC()), 1500 * time.Millisecond, new("late")}
	define(t, in, "b", original)
	expectValue(t, in, `b`, `#hash((end . 86400) (note . "late") (start . -7/4) (stay . 3/2))`)
	expectValue(t, in, `(date-day (seconds->date (hash-ref b 'end) #f))`, "2")
	if back := as[booking](t, evaluate(t, in, `b`)); !reflect.DeepEqual(back, original) {
		t.Errorf("came back as %+v", back)
	}
	define(t, in, "spell", time.Duration.String)
	expectValue(t, in, `(spell 90)`, `"1m30s"`)
	if got := as[time.Duration](t, evaluate(t, in, `0.3`)); got != 300*time.Millisecond {
		t.Errorf("0.3 is %v", got)
	}
	for source, want := range map[string]string{`(hash 'stay 1e10)`: "at stay", `(hash 'start 1e30)`: "at start", `(hash 'end +nan.0)`: "a time"} {
		_, err := shido.As[booking](evaluate(t, in, source))
		expectError(t, err, want)
	}
	loop := new(any)
	*loop = loop
	expectError(t, in.Define("loop", loop), "circular")
}

func TestEmbeddedPointersAreFilled(t *testing.T) {
	accepts(t, `(hash 'clerk "Cy" 'total 1)`, Purchase{Audit: &Audit{"Cy"}, Total: 1})
	accepts(t, `(hash 'audit (hash 'clerk "Cy"))`, Purchase{Audit: &Audit{"Cy"}})
	accepts(t, `(hash 'total 1)`, Purchase{Total: 1})
	refuses[struct{ *origin }](t, `(hash 'http-code 1)`, "Go")

	in, hosts := newInterpreter(t, shido.Config{}), &Audit{"Di"}
	define(t, in, "hosts", hosts)
	if as[Purchase](t, evaluate(t, in, "`((clerk . x) (audit . ,hosts))")).Clerk != "x" || hosts.Clerk != "Di" {
		t.Errorf("the host's own struct is now %v", hosts)
	}
}

func TestConversionErrorsHaveAPath(t *testing.T) {
	type server struct {
		Port   int
		Routes []map[string]server
	}
	refuses[server](t, `(hash 'port "80")`, `at port: expected an integer`)
	refuses[server](t, `(hash 'routes (list (hash) (hash "/a" (hash 'port 'x))))`, `at routes[1]["/a"].port: expected`)
	refuses[tree](t, `(nest list 500 1)`, "at …[0]")

	in := newInterpreter(t, shido.Config{})
	define(t, in, "serve", func(server) {})
	expectError(t, evalError(t, in, `(serve (hash 'port "80"))`), "at port")
	foreign := evaluate(t, newInterpreter(t, shido.Config{}), `(list 1)`)
	expectError(t, in.Define("x", struct{ Items []any }{[]any{1, foreign}}), "at items[1]")
}

func TestJSONFromScheme(t *testing.T) {
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Memory: 8 << 20}})
	evaluate(t, in, hostileHelpers)
	for source, want := range map[string]string{
		`'((k . 1) (l 2 3))`: `{"k":1,"l":[2,3]}`,
		`'((k 1))`:           `[["k",1]]`,
		`(struct p (x y)) (p (vector) (hash "a" #f))`: `{"x":[],"y":{"a":false}}`,
		`(list 'null (void) 1/4 #\a (expt 10 20))`:    `[null,null,0.25,"a",100000000000000000000]`,
	} {
		if text, err := json.Marshal(evaluate(t, in, source)); string(text) != want {
			t.Errorf("%s gave %s and %v", source, text, err)
		}
	}
	for source, want := range map[string]string{
		`(hash 'f car)`: `at ["f"]`, `+inf.0`: "JSON", `1+2i`: "JSON", `(hash 1 2)`: "a string", `(circular)`: "JSON", `(shared)`: "memory",
		`(make-list 9999 (string->symbol (make-string 9999)))`: "memory",
	} {
		_, err := json.Marshal(evaluate(t, in, source))
		expectError(t, err, want)
	}
	_, err := json.Marshal(as[any](t, evaluate(t, in, `'((k . 1))`)))
	expectError(t, err, "(k . 1)")
}

func withJSON(t testing.TB) *shido.Interpreter {
	t.Helper()
	in := newInterpreter(t, shido.Config{Limits: shido.Limits{Memory: 1 << 20}})
	if err := shido.Expose[json.RawMessage](in); err != nil {
		t.Fatal(err)
	}
	return in
}

func TestJSONToScheme(t *testing.T) {
	const text = `{"id":12345678901234567890,"items":[1.5,"λ",true,null,{}]}`
	in := withJSON(t)
	define(t, in, "body", json.RawMessage(text))
	expectValue(t, in, `body`, `#hash((id . 12345678901234567890) (items . (1.5 "λ" #t null #hash())))`)
	if back := as[json.RawMessage](t, evaluate(t, in, `body`)); string(back) != text {
		t.Errorf("came back as %s", back)
	}
	for text, want := range map[string]string{
		`{"a":`: "faulty", `1 2`: "faulty", strings.Repeat("[", 1e5): "depth", "[" + strings.Repeat("0,", 1e5) + "0]": "memory",
	} {
		expectError(t, in.Define("body", json.RawMessage(text)), want)
	}
}

func FuzzJSON(f *testing.F) {
	f.Add(`{"a":[1,-2.5e3,"\ud83d",null],"a":{}}`)
	f.Fuzz(func(t *testing.T, text string) {
		v, err := withJSON(t).Call(t.Context(), "values", json.RawMessage(text))
		if err == nil {
			_, err = json.Marshal(v)
		} else if json.Valid([]byte(text)) && !errors.Is(err, shido.ErrMemory) {
			t.Errorf("sound JSON gave %v", err)
		}
		if isInternal(err) {
			t.Error(err)
		}
	})
}
