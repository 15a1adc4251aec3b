package window

import (
	"errors"
	"sync"
	"unsafe"

	"github.com/ebitengine/purego"

	"github.com/gibbon-engine/gibbon/internal/dynlib"
)

// A Dialog is a kind of the system's file chooser.
type Dialog int

// The dialogs.
const (
	OpenFile Dialog = iota
	OpenFiles
	OpenFolder
	SaveFile
)

// A question is a dialog that is open.
type question struct {
	location *byte // SDL reads it while the dialog shows
	done     func([]string, error)
	paths    []string
	err      error
}

// dialogs carries answers from SDL's threads to the system's goroutine.
type dialogs struct {
	callback uintptr
	count    uintptr

	mu       sync.Mutex
	open     map[uintptr]*question
	answered []*question
}

// Ask shows a dialog over the window, starting at location unless that is empty,
// and returns at once. [System.Next] later calls done, with no paths if the user
// cancelled, and returns an [input.Wake]. There is an error on a Linux desktop
// that has neither a portal nor zenity.
func (w *Window) Ask(dialog Dialog, location string, done func(paths []string, err error)) {
	d, q := &w.system.dialogs, &question{done: done}
	if location != "" {
		q.location = dynlib.CString(location)
	}
	if d.callback == 0 {
		d.callback, d.open = purego.NewCallback(w.system.answer), map[uintptr]*question{}
	}
	d.count++
	d.mu.Lock()
	d.open[d.count] = q
	d.mu.Unlock()
	switch dialog {
	case OpenFolder:
		w.lib.ShowOpenFolderDialog(d.callback, d.count, w.handle, q.location, false)
	case SaveFile:
		w.lib.ShowSaveFileDialog(d.callback, d.count, w.handle, 0, 0, q.location)
	default:
		w.lib.ShowOpenFileDialog(d.callback, d.count, w.handle, 0, 0, q.location, dialog == OpenFiles)
	}
}

// answer is an SDL_DialogFileCallback, and runs on any thread.
func (s *System) answer(id uintptr, list **byte, _ uintptr) uintptr {
	d := &s.dialogs
	d.mu.Lock()
	if q := d.open[id]; q != nil {
		if list == nil {
			q.err = errors.Join(errors.ErrUnsupported, s.lib.Failure("cannot show the system's file dialog"))
		}
		for ; list != nil && *list != nil; list = (**byte)(unsafe.Add(unsafe.Pointer(list), unsafe.Sizeof(*list))) {
			if path := dynlib.GoString(*list); path != "" {
				q.paths = append(q.paths, path)
			}
		}
		delete(d.open, id)
		d.answered = append(d.answered, q)
	}
	d.mu.Unlock()
	s.Wake()
	return 0
}

func (d *dialogs) deliver() {
	d.mu.Lock()
	answered := d.answered
	d.answered = nil
	d.mu.Unlock()
	for _, q := range answered {
		q.done(q.paths, q.err)
	}
}
