package refactor

import (
	"context"
	"errors"
	"fmt"
	"slices"
	"strings"

	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/diagnose/program"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/lang/core"
	"github.com/shido-scheme/shido/internal/read/tree"
	"github.com/shido-scheme/shido/parser"
)

// An Extraction is a new function, and the calls of it that replace some places.
type Extraction struct {
	Heading string
	Places  int
	Fix     source.Fix
}

// Extract makes a function of the selected expression, with its free local variables as
// parameters. It refuses, with the reason, whatever might change what the program does.
func (d *Draft) Extract(ctx context.Context, selection source.Span, name string) (Extraction, error) {
	body := d.selected(selection)
	if body == nil {
		return Extraction{}, source.Errorf(selection, "only one whole expression in brackets can be extracted")
	}
	if err := d.checkName(name); err != nil {
		return Extraction{}, err
	}
	p, err := d.patternOf(body)
	if err != nil {
		return Extraction{}, source.Errorf(body.Span, "this can't be extracted: %v", err)
	}
	made := Extraction{Heading: listOf(name, p.spellings())}
	places := p.places()
	for _, place := range places {
		made.Fix = append(made.Fix, place.Replace(listOf(name, place.arguments)))
	}
	made.Places, made.Fix = len(places), append(made.Fix, define(d.Code, places[0].Node, made.Heading, body.Text()))
	// A language may have rules of its own, such as that a function needs a parameter.
	_, err = Open(ctx, d.config, made.Fix.Apply())
	if refusal, ok := errors.AsType[*source.Diagnostic](err); ok {
		return Extraction{}, source.Errorf(body.Span, "this can't be extracted, since then %s", refusal.Message)
	}
	return made, err
}

// selected gives the list that a selection covers, or nil.
func (d *Draft) selected(selection source.Span) *tree.Node {
	text := selection.Text()
	start := selection.End - len(strings.TrimLeft(text, " \t\n"))
	var found *tree.Node
	d.text.Root.Walk(func(node *tree.Node) bool {
		if node.IsList() && node.Start == start && node.Text() == strings.TrimSpace(text) {
			found = node
		}
		return node.Start <= start && start < node.End
	})
	return found
}

// FreshName gives a name that the program does not have yet.
func (d *Draft) FreshName() string {
	name := "helper"
	for n := 2; d.checkName(name) != nil; n++ {
		name = fmt.Sprint("helper", n)
	}
	return name
}

func (d *Draft) checkName(name string) error {
	form, err := parser.New(source.Span{File: &source.File{Text: name}, End: len(name)}, parser.Options{}).Next()
	if err != nil || !form.IsIdentifier() || form.Name() != name {
		return source.Errorf(source.Span{}, "%q is not a name", name)
	}
	isTaken := d.spelt[strings.ToLower(name)]
	for _, file := range d.Code.Files {
		tree.Read(file).Root.Walk(func(node *tree.Node) bool {
			isTaken = isTaken || strings.EqualFold(node.Word(), name)
			return !isTaken
		})
	}
	if isTaken {
		return source.Errorf(source.Span{}, "the program has the name %s already", name)
	}
	// The lesson's other functions would call the new one in place of their own.
	if standard := engine.Library().Prelude.Find(name); standard != nil && standard.IsSudoku() && !d.config.NoSudoku {
		return source.Errorf(source.Span{}, "%s would take the place of the sudoku prelude's", name).WithHint("if that is meant, add --no-prelude")
	}
	return nil
}

// checkPlace says why a call could not stand for a node.
func (d *Draft) checkPlace(node *tree.Node) error {
	path := d.expressionAt(node)
	if path == nil || strings.HasPrefix(node.Head(), "define") {
		return errors.New("it is not an expression")
	}
	if lambda, ok := path.Node().(*core.Lambda); ok && lambda.Name.String() != "" {
		return fmt.Errorf("it is a function already, named %s", lambda.Name)
	}
	for outer := node.Parent; outer != nil; outer = outer.Parent {
		if strings.HasPrefix(outer.Head(), "define-syntax") || outer.Head() == "syntax-rules" {
			return errors.New("it is part of a macro")
		}
		if outer.IsList() && d.isOwnMacro(outer.Part(0)) {
			return fmt.Errorf("it is given to the macro %s, which may look at how it is written", outer.Head())
		}
	}
	return nil
}

// checkVariable says why a local variable could not be passed from the place at the end of a path.
func (d *Draft) checkVariable(word *tree.Node, path program.Path) error {
	m := d.names[word.Span]
	if d.assigned[m.Referent] {
		return fmt.Errorf("%s is changed by set!, and a parameter would be only a copy", word.Text())
	}
	let, ok := path.Binder(m.Local).(*core.Let)
	if !ok || let.Kind != core.Recursive && let.Kind != core.Defines {
		return nil
	}
	user := slices.IndexFunc(let.Bindings, func(b core.Binding) bool { return slices.Contains(path, b.Init) })
	used := slices.IndexFunc(let.Bindings, func(b core.Binding) bool { return slices.Contains(b.Variables(), m.Local) })
	if user < 0 || used < user {
		return nil
	}
	// Nothing is called while only functions are being defined.
	for _, between := range let.Bindings[user : used+1] {
		if _, isFunction := between.Init.(*core.Lambda); !isFunction {
			return fmt.Errorf("%s may have no value yet at that place", word.Text())
		}
	}
	return nil
}
