// Package uitest works a surface as a user would, by the events that a window gives.
package uitest

import (
	"strings"
	"testing"
	"time"

	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// A User has a mouse and a keyboard on one surface.
type User struct {
	*ui.Surface
	// Mods are held during what the mouse does.
	Mods input.Mods
	// Through is where events go: the surface's Handle, unless it is replaced.
	Through func(input.Event) bool
	tb      testing.TB
	held    input.Button
}

// On returns a user of a surface.
func On(tb testing.TB, s *ui.Surface) *User { return &User{Surface: s, Through: s.Handle, tb: tb} }

// New returns a user of a new surface of 800 by 600 points, whose root has the parts.
func New(tb testing.TB, parts ...ui.Part) *User {
	s := ui.New(ui.Options{}).NewSurface()
	s.Resize(800, 600, 1)
	s.Root.Add(parts...)
	s.Draw()
	return On(tb, s)
}

// Widget returns a visible widget by name, or fails the test.
func (u *User) Widget(name string) *ui.Widget {
	u.tb.Helper()
	w := u.Find(name)
	if w == nil {
		u.tb.Fatalf("no widget named %q shows", name)
	}
	return w
}

// At returns the middle of a named widget.
func (u *User) At(name string) ui.Point {
	u.tb.Helper()
	return u.Widget(name).Rect().Center()
}

// Send gives the surface an event and draws it, and reports whether the event was used.
func (u *User) Send(e input.Event) bool {
	used := u.Through(e)
	u.Draw()
	return used
}

func (u *User) mouse(e input.Event, at ui.Point) bool {
	e.X, e.Y, e.Held, e.Mods = at.X*u.Scale(), at.Y*u.Scale(), u.held, u.Mods
	return u.Send(e)
}

// Move moves the pointer.
func (u *User) Move(to ui.Point) { u.mouse(input.Event{Kind: input.MouseMove}, to) }

// Down presses a button, for the given click of a series.
func (u *User) Down(at ui.Point, b input.Button, clicks int) bool {
	u.Move(at)
	u.held |= b
	return u.mouse(input.Event{Kind: input.MouseDown, Button: b, Clicks: clicks}, at)
}

// Up releases a button.
func (u *User) Up(at ui.Point, b input.Button) {
	u.held &^= b
	u.mouse(input.Event{Kind: input.MouseUp, Button: b}, at)
}

// ClickAt clicks a button some times in quick succession.
func (u *User) ClickAt(at ui.Point, b input.Button, times int) {
	for i := range times {
		u.Down(at, b, i+1)
		u.Up(at, b)
	}
}

// Click clicks the middle of a named widget.
func (u *User) Click(name string) {
	u.tb.Helper()
	u.ClickAt(u.At(name), input.ButtonLeft, 1)
}

// Hold presses the left button and moves in ten steps, without letting go.
func (u *User) Hold(from, to ui.Point) {
	u.Down(from, input.ButtonLeft, 1)
	for i := range 10 {
		u.Move(from.Add(to.Sub(from).Mul(float32(i+1) / 10)))
	}
}

// Drag is Hold, and lets go.
func (u *User) Drag(from, to ui.Point) {
	u.Hold(from, to)
	u.Up(to, input.ButtonLeft)
}

// Scroll turns the wheel some notches toward the user.
func (u *User) Scroll(at ui.Point, notches float32) {
	u.mouse(input.Event{Kind: input.Wheel, DY: -notches}, at)
}

// Press presses and releases keys in turn, each as [ui.ParseKeys] reads it. It reports whether the last was used.
func (u *User) Press(keys ...string) (used bool) {
	u.tb.Helper()
	for _, name := range keys {
		key, mods, ok := ui.ParseKeys(name)
		if !ok {
			u.tb.Fatalf("%q names no keys", name)
		}
		used = u.Send(input.Event{Kind: input.KeyDown, Key: key, Mods: mods})
		u.Send(input.Event{Kind: input.KeyUp, Key: key, Mods: mods})
	}
	return used
}

// Type types text, a character at a time.
func (u *User) Type(text string) {
	for character := range strings.SplitSeq(text, "") {
		u.Send(input.Event{Kind: input.Text, Text: character})
	}
}

// Wait lets time pass.
func (u *User) Wait(d time.Duration) {
	u.UI().Tick(u.UI().Now() + d)
	u.Draw()
}
