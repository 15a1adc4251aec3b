//go:build !linux

package disk

import "io"

const noPoll = 0

func syncAll(names []string) error { return syncEach(names) }

func startSync(io.Writer) {}

func reserve(io.Writer, int64, int64) {}
