//go:build !linux

package disk

const noPoll = 0

func syncAll(names []string) error { return syncEach(names) }
