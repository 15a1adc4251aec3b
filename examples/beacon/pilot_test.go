package beacon_test

import (
	"bytes"
	"flag"
	"fmt"
	"iter"
	"math"
	"os"
	"testing"

	"github.com/gibbon-engine/gibbon/cmd/gibbon/cli"
	"github.com/gibbon-engine/gibbon/internal/fixture"
	"github.com/gibbon-engine/gibbon/internal/testenv"
	"github.com/gibbon-engine/gibbon/render/space"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/world"
)

var record = flag.Bool("record", false, "play the game anew, and write "+recording)

// A pilot plays with a gamepad, looking at where the keeper is. It runs as a
// coroutine of the game, so that its route reads from top to bottom.
type pilot struct {
	*player.Session
	yield  func(struct{}) bool
	level  string
	stick  [2]float32
	events []input.Event // for the next frame
}

func (p *pilot) play() {
	p.wait(30)
	p.choose("Title/Panel/Play")
	p.level = "cove"
	p.walk(4.6, 1.6, 7.6, -0.8, 13.8, -0.8)
	p.wait(70) // for the crab
	p.walk(14.4, -1, 16.4, -2.9, 19, -2.6, 20.2, -0.9, 19, -2.6, 16.4, -2.9, 13.8, -0.8, 7.6, -0.8, 3, 2)
	p.tap(input.PadStart)
	p.wait(60)
	p.tap(input.PadStart)
	p.walk(-1, 5, -3.6, 7.4)
	p.walk(-4, 6.5)
	p.leap(-4.4, 4.8)
	p.walk(-4.9, 2.4, -4.9, -0.4)
	p.wait(20)
	p.leap(-4.9, -1.3)
	p.leap(-5.4, -3.4)
	p.walk(-6, -4.2, -3.6, -0.6, 3, -0.8, 3, -7.8)
	p.wait(270)

	p.level = "skerries"
	p.walk(3.8, 1.4)
	p.leap(6.8, 1)
	p.walk(6.2, 1.1)
	p.leap(3.4, 1.6)
	p.walk(-3.9, 1.5)
	p.leap(-6.6, 0.7)
	p.walk(-7.9, 0.1)
	p.leap(-10.7, -1.3)
	p.walk(-9.8, -0.9)
	p.leap(-7, 0.5)
	p.walk(-6, 0.9)
	p.leap(-3.2, 2)
	p.walk(0, 0.5, 0, -7.2, -3.4, -9.2, -5.6, -10.6, -3, -9, 3.4, -8.4, 6, -8.5, 6, -10.7)
	p.leap(6, -11.5)
	p.leap(6.8, -13.6)
	p.walk(7, -14.2, 3, -14, -3.5, -14.4, -3.8, -18.8)
	p.wait(330)
}

func (p *pilot) wait(frames int) {
	for range frames {
		if !p.yield(struct{}{}) {
			return
		}
	}
}

func (p *pilot) send(e input.Event) {
	p.events = append(p.events, e)
	p.Actions.Handle(e)
}

func (p *pilot) tap(b input.PadButton) {
	p.send(input.Event{Kind: input.PadDown, PadButton: b})
	p.wait(1)
	p.send(input.Event{Kind: input.PadUp, PadButton: b})
}

// choose presses the button that has the focus. Only a replay's events reach widgets, so here it emits the signal.
func (p *pilot) choose(path string) {
	p.events = append(p.events, input.Event{Kind: input.PadDown}, input.Event{Kind: input.PadUp})
	p.World.Root().Find("main/" + path).Emit(world.Signal{Name: "pressed"})
	p.wait(1)
}

func (p *pilot) steer(x, y float32) {
	for i, value := range [...]float32{x, y} {
		if value = float32(math.Round(float64(value)*8) / 8); value != p.stick[i] {
			p.stick[i] = value
			p.send(input.Event{Kind: input.PadMove, PadAxis: input.PadLeftX + input.PadAxis(i), Value: value})
		}
	}
}

// walk goes through places, each an X and a Z.
func (p *pilot) walk(places ...float32) {
	for ; len(places) > 0; places = places[2:] {
		for frames := 0; ; frames++ {
			at := p.World.Root().Find(p.level + "/Keeper").Translation()
			way := space.Vec{places[0] - at[0], 0, places[1] - at[2]}
			if way.Length() < 0.25 {
				break
			}
			if way = way.Unit(); frames > 300 {
				p.Fail(fmt.Errorf("the keeper is stuck at %v, short of %v", at, places[:2]))
			}
			p.steer(way[0], -way[2])
			if !p.yield(struct{}{}) {
				return
			}
		}
	}
	p.steer(0, 0)
}

// leap jumps to a place, and waits to land.
func (p *pilot) leap(x, z float32) {
	p.tap(input.PadSouth)
	p.walk(x, z)
	p.wait(24)
}

// After a change to the levels or to how the keeper moves: go test ./examples/beacon -run Record -record
func TestRecord(t *testing.T) {
	if !*record {
		t.Skip("needs -record")
	}
	testenv.UseAddOns(t)
	var tape bytes.Buffer
	recorder := input.NewRecorder(&tape)
	game := player.Game{Setup: func(s *player.Session) error {
		p := &pilot{Session: s}
		next, stop := iter.Pull(func(yield func(struct{}) bool) {
			p.yield = yield
			p.play()
		})
		s.Add(player.System{Close: stop, Update: func(float32) {
			if err := recorder.Add(input.Frame{Nanoseconds: int64(player.DefaultStep), Events: p.events}); err != nil {
				s.Fail(err)
			}
			p.events = nil
			if _, more := next(); !more {
				s.Quit()
			}
		}})
		return nil
	}}
	status := cli.Toolchain{Game: game}.Run(t.Context(), []string{"run", "--no-render", "--frames", "20000"}, os.Stdout, os.Stdout)
	fixture.Write(t, recording, tape.Bytes())
	if status != 0 {
		t.Fail()
	}
}
