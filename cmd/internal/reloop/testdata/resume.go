// This program leaves and enters its functions in every way that Go has.
package main

import (
	"fmt"
	"iter"
	"runtime"
)

// nested is resumed in the middle of each of three loops.
func nested() (sum int) {
	for i := range 4 {
		for j := range 5 {
			if j == 3 {
				runtime.Gosched()
				continue
			}
			for k := range 3 {
				sum += 100*i + 10*j + k
				if k == 1 {
					runtime.Gosched()
				}
			}
		}
		runtime.GC()
	}
	return sum
}

// tangled has a loop with two entries.
//
//go:noinline
func tangled(n int) (trace string) {
	if n%2 == 1 {
		goto odd
	}
even:
	trace += "e"
	runtime.Gosched()
	n--
odd:
	trace += "o"
	if n--; n > 0 {
		goto even
	}
	return trace
}

// deep outgrows its stack again and again, from inside a loop.
func deep(n int) (leaves int) {
	for i := 0; i < 2 && n > 0; i++ {
		leaves += deep((n - 1) * i)
	}
	return max(leaves, 1)
}

// recovered comes back from a failed check in a loop, to the calls that it deferred in another.
func recovered(values []int, p *int) (result string) {
	for i := range 2 {
		defer func() { result += fmt.Sprint(i, recover() != nil, ";") }()
	}
	for i := 0; ; i++ {
		result += fmt.Sprint(values[i]+*p, ";")
	}
}

// doomed has the code for after the recovery right behind a call that never returns.
func doomed(n int) (result any) {
	defer func() { result = recover() }()
	if n > 0 {
		panic("doomed")
	}
	return nil
}

func pulled() (sum int) {
	next, stop := iter.Pull(func(yield func(int) bool) {
		for i := 1; yield(i); i++ {
		}
	})
	defer stop()
	for i, _ := next(); i <= 10; i, _ = next() {
		sum += i
	}
	return sum
}

func main() {
	fmt.Println(nested(), tangled(3), tangled(4), deep(1000),
		recovered([]int{7, 8}, new(int)), recovered([]int{7}, nil), doomed(1), pulled())
}
