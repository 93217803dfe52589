// Command resume leaves functions and enters them again, in each way that Go's runtime has.
package main

import (
	"fmt"
	"runtime"
	"runtime/metrics"
)

func main() {
	fmt.Println("goroutines in nested loops:", products())
	fmt.Println("a growing stack:", sum(10_000))
	fmt.Println("a loop with two ways in:", tangle(true))
	fmt.Println("recovered:", recovered(nil, nil, 0), "of 3")
	fmt.Println("a switch in a loop:", decode([]byte("abcdefghi?")))
	fmt.Println("the program waited for every collection:", waitsForCollector())
}

func products() (total int) {
	numbers := make(chan int)
	go func() {
		defer close(numbers)
		for i := range 10 {
			for j := range 10 {
				numbers <- i * j
			}
		}
	}()
	for n := range numbers {
		total += n
	}
	return total
}

func sum(n int) int {
	if n == 0 {
		runtime.GC() // so that every frame is resumed
		return 0
	}
	return n + sum(n-1)
}

//go:noinline
func tangle(skip bool) (path string) {
	if skip {
		goto middle
	}
top:
	path += "a"
middle:
	path += "b"
	runtime.Gosched()
	if path += "c"; len(path) < 8 {
		goto top
	}
	return path
}

//go:noinline
func recovered(pointer *int, items []int, zero int) (count int) {
	for mistake := range 3 {
		func() {
			defer func() {
				if runtime.Gosched(); recover() != nil {
					count++
				}
			}()
			for range 2 {
				switch mistake {
				case 0:
					*pointer++
				case 1:
					items[zero]++
				default:
					count /= zero
				}
			}
		}()
	}
	return count
}

//go:noinline
func decode(code []byte) (n int) {
	for i := range code {
		switch code[i] {
		case 'a':
			n = 10*n + 1
		case 'b':
			n = 10*n + 2
		case 'c':
			n = 10*n + 3
		case 'd':
			runtime.Gosched()
			n = 10*n + 4
		case 'e':
			n = 10*n + 5
		case 'f':
			n = 10*n + 6
		case 'g':
			n = 10*n + 7
		case 'h':
			n = 10*n + 8
		case 'i':
			n = 10*n + 9
		default:
			n *= 10
		}
	}
	return n
}

var garbage *[16]*int

// A program that runs during a collection is made to help with it.
func waitsForCollector() bool {
	for range 200_000 {
		garbage = new([16]*int)
	}
	samples := []metrics.Sample{{Name: "/gc/cycles/automatic:gc-cycles"}, {Name: "/cpu/classes/gc/mark/assist:cpu-seconds"}}
	metrics.Read(samples)
	return samples[0].Value.Uint64() > 0 && samples[1].Value.Float64() == 0
}
