package asset

var AddWall = addWall

// Rest waits until no worker runs, and drops what was cancelled.
func (l *Library) Rest() {
	l.queue.group.Wait()
	l.Update()
}
