//go:build unix

package notify

import "github.com/fsnotify/fsnotify"

// A Watcher sends Events, and Errors when some were lost.
type Watcher = fsnotify.Watcher

// New returns a watcher of no folder.
func New() (*Watcher, error) { return fsnotify.NewWatcher() }
