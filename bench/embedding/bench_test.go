//go:build unix

package embedding

import (
	"syscall"
	"testing"
)

func TestPeersAgree(t *testing.T) {
	for _, p := range peers {
		find := p.compile()()
		if twice, count := find("twice")(21), find("count")(7); twice != 42 || count != 7 {
			t.Errorf("%s gave %d and %d", p.name, twice, count)
		}
	}
}

func BenchmarkNewAndFirstCall(b *testing.B) {
	eachPeer(b, func(start func() script, times int) {
		for range times {
			start()("twice")(21)
		}
	})
}

func BenchmarkCallFromGo(b *testing.B) {
	eachPeer(b, func(start func() script, times int) {
		twice := start()("twice")
		for i := range times {
			twice(i)
		}
	})
}

func BenchmarkCallToGo(b *testing.B) {
	eachPeer(b, func(start func() script, times int) { start()("count")(times) })
}

// eachPeer also reports the process's CPU time, collector included, which a busy machine disturbs less.
func eachPeer(b *testing.B, work func(start func() script, times int)) {
	for _, p := range peers {
		b.Run(p.name, func(b *testing.B) {
			start := p.compile()
			b.ReportAllocs()
			b.ResetTimer()
			before := cpuNanoseconds()
			work(start, b.N)
			b.ReportMetric(float64(cpuNanoseconds()-before)/float64(b.N), "cpu-ns/op")
		})
	}
}

func cpuNanoseconds() int64 {
	var usage syscall.Rusage
	check(syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return usage.Utime.Nano() + usage.Stime.Nano()
}
