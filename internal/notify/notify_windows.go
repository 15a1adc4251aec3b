package notify

import (
	"errors"
	"io/fs"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"unsafe"

	"golang.org/x/sys/windows"
)

// A Watcher sends Events, and Errors when some were lost.
type Watcher struct {
	Events chan Event
	Errors chan error

	stop    windows.Handle // is set with closed, for those that wait in the system
	closed  chan struct{}
	readers sync.WaitGroup

	mu   sync.Mutex
	tops []string
}

// An Event names a file or folder that was made, changed or removed.
type Event struct{ Name string }

// New returns a watcher of no folder.
func New() (*Watcher, error) {
	stop, err := windows.CreateEvent(nil, 1, 0, nil)
	return &Watcher{Events: make(chan Event, 1024), Errors: make(chan error, 1), stop: stop, closed: make(chan struct{})}, err
}

// WatchList returns the tops of the trees that are watched.
func (w *Watcher) WatchList() []string {
	w.mu.Lock()
	defer w.mu.Unlock()
	return slices.Clone(w.tops)
}

// Add watches a folder. One in a tree that is watched needs nothing more, unless it
// is a link or a junction.
func (w *Watcher) Add(name string) error {
	info, err := os.Lstat(name)
	if err != nil || slices.ContainsFunc(w.WatchList(), func(top string) bool {
		return name == top || info.IsDir() && strings.HasPrefix(name, strings.TrimSuffix(top, `\`)+`\`)
	}) {
		return err
	}
	t, err := openTree(name)
	if err != nil {
		return &fs.PathError{Op: "watch", Path: name, Err: err}
	}
	w.mu.Lock()
	defer w.mu.Unlock()
	w.tops = append(w.tops, name)
	w.readers.Go(func() {
		err := errors.Join(w.follow(t), t.close())
		w.mu.Lock()
		defer w.mu.Unlock()
		w.tops = slices.DeleteFunc(w.tops, func(top string) bool { return top == name })
		w.lost(err)
	})
	return nil
}

// Close ends all watches.
func (w *Watcher) Close() error {
	close(w.closed)
	err := windows.SetEvent(w.stop)
	w.readers.Wait()
	return errors.Join(err, windows.CloseHandle(w.stop))
}

func (w *Watcher) lost(err error) {
	select {
	case w.Errors <- err:
	default: // One is waiting to be heard.
	}
}

// A tree is an open folder with a request for the changes below it.
type tree struct {
	name    string
	folder  windows.Handle
	request windows.Overlapped
	records [64 << 10]byte // the most that a network drive takes
}

func openTree(name string) (*tree, error) {
	path, err := windows.UTF16PtrFromString(name)
	if err != nil {
		return nil, err
	}
	t := &tree{name: name}
	const share = windows.FILE_SHARE_READ | windows.FILE_SHARE_WRITE | windows.FILE_SHARE_DELETE
	t.folder, err = windows.CreateFile(path, windows.FILE_LIST_DIRECTORY, share, nil, windows.OPEN_EXISTING, windows.FILE_FLAG_BACKUP_SEMANTICS|windows.FILE_FLAG_OVERLAPPED, 0)
	if err != nil {
		return nil, err
	}
	if t.request.HEvent, err = windows.CreateEvent(nil, 1, 0, nil); err == nil {
		err = t.ask()
	}
	if err != nil {
		_ = t.close() // The first error says why.
		return nil, err
	}
	return t, nil
}

func (t *tree) ask() error {
	const changes = windows.FILE_NOTIFY_CHANGE_FILE_NAME | windows.FILE_NOTIFY_CHANGE_DIR_NAME | windows.FILE_NOTIFY_CHANGE_SIZE | windows.FILE_NOTIFY_CHANGE_LAST_WRITE
	return windows.ReadDirectoryChanges(t.folder, &t.records[0], uint32(len(t.records)), true, changes, nil, &t.request, 0)
}

func (t *tree) close() error {
	return errors.Join(windows.CloseHandle(t.folder), windows.CloseHandle(t.request.HEvent))
}

// follow passes a tree's changes on until the watcher closes or the tree is gone. It
// leaves no request under way.
func (w *Watcher) follow(t *tree) error {
	for {
		var size uint32
		if which, err := windows.WaitForMultipleObjects([]windows.Handle{w.stop, t.request.HEvent}, false, windows.INFINITE); which == 0 || err != nil {
			return errors.Join(err, windows.CancelIoEx(t.folder, &t.request), windows.GetOverlappedResult(t.folder, &t.request, &size, true))
		}
		switch err := windows.GetOverlappedResult(t.folder, &t.request, &size, true); {
		case err == nil && size > 0:
			w.send(t)
		case err == nil, errors.Is(err, windows.ERROR_NOTIFY_ENUM_DIR), errors.Is(err, windows.ERROR_OPERATION_ABORTED):
			w.lost(windows.ERROR_NOTIFY_ENUM_DIR)
		default:
			return err
		}
		if err := t.ask(); err != nil {
			return err
		}
	}
}

func (w *Watcher) send(t *tree) {
	for at, last := uint32(0), false; !last; {
		record := (*windows.FileNotifyInformation)(unsafe.Pointer(&t.records[at]))
		at, last = at+record.NextEntryOffset, record.NextEntryOffset == 0
		name := filepath.Join(t.name, windows.UTF16ToString(unsafe.Slice(&record.FileName, record.FileNameLength/2)))
		if record.Action == windows.FILE_ACTION_MODIFIED {
			if info, err := os.Lstat(name); err == nil && info.IsDir() {
				continue // What changed in it has an event of its own.
			}
		}
		select {
		case w.Events <- Event{name}:
		case <-w.closed:
		}
	}
}
