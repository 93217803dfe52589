package why_test

import (
	"strings"
	"testing"

	"github.com/shido-scheme/shido/internal/base/files"
	"github.com/shido-scheme/shido/internal/base/source"
	"github.com/shido-scheme/shido/internal/data/native"
	"github.com/shido-scheme/shido/internal/diagnose/report"
	"github.com/shido-scheme/shido/internal/engine"
	"github.com/shido-scheme/shido/internal/tools/why"
)

// A subject is a program that is loaded for inquiries.
type subject struct {
	t       *testing.T
	session *engine.Session
	options why.Options
}

func load(t *testing.T, file *source.File, options why.Options) (*subject, error) {
	t.Helper()
	options.Files = []*source.File{file}
	s := &subject{t, engine.New(engine.Config{Host: native.Host{Files: files.Local()}}), options}
	return s, s.session.Do(t.Context(), func() error { return why.Load(s.session, file, options) })
}

func (s *subject) do(work func() error) {
	s.t.Helper()
	if err := s.session.Do(s.t.Context(), work); err != nil {
		s.t.Fatal(err)
	}
}

// inquire gives the finding, and how many questions it took. Each step has a Do of its own, as on a page.
func (s *subject) inquire(expression string, answer func([]why.Claim) why.Answer) (finding why.Finding, questions int) {
	s.t.Helper()
	var inquiry *why.Inquiry
	s.do(func() error {
		forms, err := s.session.ParseForms(&source.File{Name: "-e", Text: expression})
		if err != nil {
			return err
		}
		node, err := s.session.Expand(s.session.Scope(), forms[0])
		if err == nil {
			inquiry, err = why.Begin(s.session, node, s.options)
		}
		return err
	})
	for ; answer != nil && inquiry.Question() != nil; questions++ {
		given := answer(inquiry.Question())
		s.do(func() error { return inquiry.Answer(given) })
	}
	s.do(func() error { finding = inquiry.Finding(); return nil })
	return finding, questions
}

func text(finding why.Finding) string {
	var out strings.Builder
	report.Write(&out, finding.Report, report.Style{})
	return out.String()
}
