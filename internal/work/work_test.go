package work

import (
	"runtime"
	"sync"
	"sync/atomic"
	"testing"
)

func TestNestedLoopsRunEachCallOnceWithinTheLimit(t *testing.T) {
	for workers := 1; workers <= 5; workers++ {
		p := NewPool(workers)
		var calls [20][30]atomic.Int32
		var busy atomic.Int32
		p.Each(len(calls), func(i int) {
			p.Wait(runtime.Gosched)
			p.Each(i+10, func(j int) {
				if n := busy.Add(1); int(n) > workers {
					t.Errorf("%d calls at once on %d workers", n, workers)
				}
				runtime.Gosched()
				calls[i][j].Add(1)
				busy.Add(-1)
			})
		})
		for i := range calls {
			for j := range i + 10 {
				if n := calls[i][j].Load(); n != 1 {
					t.Fatalf("call %d.%d ran %d times", i, j, n)
				}
			}
		}
	}
}

// It would hang if the inner loop did not gain the worker that the short job gives up.
func TestALongJobGainsIdleWorkers(t *testing.T) {
	p := NewPool(2)
	var both sync.WaitGroup
	var met atomic.Int32
	both.Add(2)
	p.Each(2, func(i int) {
		if i == 0 {
			p.Each(2, func(int) {
				both.Done()
				both.Wait()
				met.Add(1)
			})
		}
	})
	if met.Load() != 2 {
		t.Error("the calls did not meet")
	}
}
