package player

import (
	"io"
	"os"

	"golang.org/x/sys/windows"
)

// alert shows a failure in a box if it was written to a standard error that is not
// there, as in an exported game that was started by a click.
func alert(w io.Writer, text string) {
	if handle, _ := windows.GetStdHandle(windows.STD_ERROR_HANDLE); w != os.Stderr || handle != 0 && handle != windows.InvalidHandle {
		return
	}
	if wide, err := windows.UTF16PtrFromString(text); err == nil {
		_, _ = windows.MessageBox(0, wide, nil, windows.MB_ICONERROR) // there is nobody else to tell
	}
}
