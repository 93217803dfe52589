// Package released tests that what was written against a release keeps working.
//
// Each folder in testdata is named for a released commit. It lists what that
// commit offered, a line for each thing, and every line must hold today. To
// record a new release, run this at its commit:
//
//	go test ./internal/dev/released -record COMMIT
//
// Stored formats are tested where they are read: TestVersion1StaysTheSame for
// rubrics, and TestReleasedHistoryOpens for the REPL's history.
package released
