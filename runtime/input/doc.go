// Package input describes what the user does: an [Event] for each key, click and
// change of a window, and the [Actions] that an input map makes of them. It needs
// no window system, so tests and replays make events of their own.
//
// Nothing here is safe for concurrent use; it belongs to the frame thread.
package input
