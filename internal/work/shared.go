package work

import "context"

// Share gives up the maker's place, for a pool that any goroutine may [Pool.Enter].
func (p *Pool) Share() { p.idle <- struct{}{} }

// Enter waits until the caller may count as one of a shared pool's workers.
func (p *Pool) Enter(ctx context.Context) error {
	select {
	case <-p.idle:
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

// Leave undoes an Enter that succeeded.
func (p *Pool) Leave() { p.idle <- struct{}{} }
