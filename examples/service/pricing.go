package main

import (
	"context"
	"errors"
	"slices"
	"time"

	"github.com/shido-scheme/shido"
)

// An Order is what the rules put a price on.
type Order struct {
	Items    []Item
	Coupon   *string
	Customer *Customer
}

// An Item is one line of an Order.
type Item struct {
	Name         string
	Cents, Count int
}

// A Customer has more than the rules may see.
type Customer struct {
	Since time.Time
	Card  string
}

// Subtotal gives the price before any rule.
func (o *Order) Subtotal() (cents int) {
	for _, item := range o.Items {
		cents += item.Cents * item.Count
	}
	return cents
}

// A Quote is what the rules answer.
type Quote struct {
	Cents int `json:"cents"`
}

const rulesName = "rules.rkt"

var limits = shido.Limits{Steps: 1e6, Memory: 16 << 20, Output: 1 << 10, Depth: 10_000}

// newInterpreter makes an interpreter with all that rules may use. Each request
// has its own, so none waits for another or sees what it left behind.
func newInterpreter() (*shido.Interpreter, error) {
	in, err := shido.New(shido.Config{Limits: limits})
	if err != nil {
		return nil, err
	}
	return in, errors.Join(
		shido.Expose[Order](in, "Items", "Coupon", "Customer", "Subtotal"),
		shido.Expose[Item](in, "Name", "Cents", "Count"),
		shido.Expose[Customer](in, "Since"),
		shido.Expose[time.Time](in),
		in.Define("now", time.Now),
		in.DefineLibrary("shop/stock", map[string]any{"in-stock?": inStock}))
}

func inStock(name string) bool { return slices.Contains([]string{"tea", "cake"}, name) }

// prepare compiles rules, unless the check has something to say of them.
func prepare(ctx context.Context, source string) (*shido.Program, []shido.Finding, error) {
	in, err := newInterpreter()
	if err != nil {
		return nil, nil, err
	}
	if findings, err := in.Check(ctx, rulesName, source); err != nil || len(findings) > 0 {
		return nil, findings, err
	}
	program, err := in.Compile(ctx, rulesName, source)
	if err != nil {
		return nil, nil, err
	}
	rules, err := in.Load(ctx, program)
	if err != nil {
		return nil, nil, err
	}
	if _, found := rules.Lookup("price"); !found {
		return nil, nil, errors.New("the rules must provide price")
	}
	return program, nil, nil
}

// price may run in any number of goroutines at once, with one program.
func price(ctx context.Context, program *shido.Program, order *Order) (Quote, error) {
	in, err := newInterpreter()
	if err != nil {
		return Quote{}, err
	}
	rules, err := in.Load(ctx, program)
	if err != nil {
		return Quote{}, err
	}
	answer, err := rules.Call(ctx, "price", order)
	if err != nil {
		return Quote{}, err
	}
	return shido.As[Quote](answer)
}
