package editor

import (
	"context"
	"errors"
	"fmt"
	"reflect"
	"slices"
	"time"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/editor/prefs"
	"github.com/gibbon-engine/gibbon/editor/task"
	"github.com/gibbon-engine/gibbon/editor/workspace"
	"github.com/gibbon-engine/gibbon/render/canvas"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/debug"
	"github.com/gibbon-engine/gibbon/runtime/input"
	"github.com/gibbon-engine/gibbon/runtime/player"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/runtime/ui"
	"github.com/gibbon-engine/gibbon/runtime/ui/dock"
	"github.com/gibbon-engine/gibbon/vfs"
)

const (
	panelGame = "game"
	menuPlay  = "Play"

	glyphStep ui.Glyph = "M5.5 5.5L15 12l-9.5 6.5zM18.75 5.5v13"

	// turnTime is the most that loading takes of a turn, and the least between two frames. The display sets the pace.
	turnTime = 4 * time.Millisecond
)

// play is the Game panel. The game has a world and assets of its own, read from the
// catalog with the unsaved changes in it, and has no way to a document or a file.
type play struct {
	*session
	// scene, where set, returns the scene that is being edited, or zero. beside is the panel that shows it.
	scene  func() resource.GUID
	beside string
	// changed tells that the game has started, paused, gone on or ended, and played of each frame.
	changed, played workspace.Signal[*play]

	// screen holds the pictures, in the shape that was chosen.
	root, screen *ui.Widget
	view         *ui.Image
	state        *ui.Label
	progress     *ui.Progress
	notice       *notice
	commands     []*command

	// game is nil while nothing plays. abandon ends wanted, and so the cooking for it.
	game    *player.Guest
	wanted  context.Context
	abandon context.CancelFunc
	// stale is set while a paused game is to be drawn again.
	loaded, paused, stepping, stale bool
	last                            time.Duration
	next                            *ui.Timer
	gameInput
}

func newPlay(s *session) *play {
	p := &play{session: s, beside: panelPreview, notice: newNotice(), state: small("", ui.Grow(1), ui.Name("game-state")), progress: ui.NewProgress(ui.Absolute(0, 0, ui.Auto, 0), ui.Height(2))}
	p.view = ui.NewImage(nil, ui.Stretch(), ui.Name("game-view"), p.routesInput(), ui.On(ui.Resized, func(*ui.Event) { p.stale = true }))
	p.screen = ui.Column(ui.Fill(), ui.Passive(), ui.Arrange(p.fit), p.view)
	p.root = ui.Column(ui.Grow(1), toolbar(ui.Pad(0, 8, 0, 12), p.state, p.shapeChoice()), ui.Column(ui.Grow(1), ui.Clip(), p.notice, p.screen, p.progress))
	playing := func() bool { return p.game != nil }
	p.commands = []*command{
		{menu: menuPlay, title: "Play or stop", icon: ui.IconPlay, shortcut: "Ctrl+P", run: p.toggle},
		{menu: menuPlay, title: "Play from the start scene", run: func() { p.start(resource.GUID{}) }},
		{menu: menuPlay, title: "Pause or go on", icon: ui.IconPause, shortcut: "Ctrl+Shift+P", enabled: playing, run: func() { p.pause(!p.paused) }, apart: true},
		{menu: menuPlay, title: "Step one frame", icon: glyphStep, shortcut: "Ctrl+Alt+P", enabled: playing, run: p.step},
	}
	s.ws.Recooked.Listen(func(changed []resource.GUID) {
		if p.game != nil {
			p.game.Assets.Reload(vfs.Until(p.wanted, s.ws.Catalog), changed...)
		}
	})
	p.changed.Listen(func(*play) {
		p.view.SetVisible(p.game != nil)
		p.progress.SetVisible(p.game != nil && !p.loaded)
		if p.notice.SetVisible(false); p.game == nil {
			p.notice.say(glyphGamepad, "Nothing is playing", "Play runs a copy of the scene, unsaved changes included.")
		}
	})
	p.tell()
	return p
}

func (p *play) shapeChoice() *ui.Dropdown {
	fields := resource.Fields(reflect.TypeFor[prefs.Settings]())
	shapes := fields[slices.IndexFunc(fields, func(f resource.Field) bool { return f.Name == "gameShape" })].OneOf
	choice := ui.NewDropdown(append([]string{"Any shape"}, shapes[1:]...), slices.Index(shapes, p.settings.GameShape), func(i int) {
		p.configure(true, func(s *prefs.Settings) { s.GameShape = shapes[i] })
	}, ui.Width(112), ui.Shrink(0), ui.Name("game-shape"), ui.Tip("The picture's shape"))
	p.configured.Listen(func(s prefs.Settings) {
		choice.SetSelected(slices.Index(shapes, s.GameShape))
		p.screen.Relayout()
	})
	return choice
}

// fit makes the pictures as large as their shape allows.
func (p *play) fit() {
	room := p.screen.Rect()
	r := ui.Rect{W: room.W, H: room.H}
	var wide, tall float32
	if _, err := fmt.Sscanf(p.settings.GameShape, "%f:%f", &wide, &tall); err == nil {
		r.W, r.H = min(room.W, room.H*wide/tall), min(room.H, room.W*tall/wide)
		r.X, r.Y = (room.W-r.W)/2, (room.H-r.H)/2
	}
	for _, picture := range p.screen.Children() {
		picture.Place(r)
	}
}

// buttons returns those of the top bar.
func (p *play) buttons() *ui.Widget {
	run := ui.NewIconButton(ui.IconPlay, "Play or stop (Ctrl+P)", p.toggle, ui.Name("play-game"))
	pause := ui.NewIconButton(ui.IconPause, "Pause or go on (Ctrl+Shift+P)", func() { p.pause(!p.paused) }, ui.Name("pause-game"), ui.Disabled())
	step := ui.NewIconButton(glyphStep, "Step one frame (Ctrl+Alt+P)", p.step, ui.Name("step-game"), ui.Disabled())
	p.changed.Listen(func(*play) {
		run.SetIcon(map[bool]ui.Glyph{false: ui.IconPlay, true: ui.IconStop}[p.game != nil])
		run.SetActive(p.game != nil)
		pause.SetActive(p.paused)
		pause.SetEnabled(p.game != nil)
		step.SetEnabled(p.game != nil)
	})
	return ui.Row(ui.Shrink(0), ui.Gap(2), ui.Pad(1), ui.Radius(6), ui.Background(ui.Panel), ui.Border(1, ui.Line), run, pause, step)
}

func (p *play) tell() {
	switch {
	case p.game == nil:
		p.state.SetText("Ctrl+P plays")
	case !p.loaded:
		p.state.SetText("Loading")
	case p.paused:
		p.state.SetText("Paused at " + clock(p.game.World.Time()))
	case !p.view.Focused():
		p.state.SetText("Click to give the game the keys")
	case p.captor != nil:
		p.state.SetText("Shift+Esc frees the pointer")
	default:
		p.state.SetText("The game has the keys")
	}
	p.changed.Emit(p)
}

func (p *play) toggle() {
	switch {
	case p.game != nil:
		p.stop(nil)
	case p.scene != nil:
		p.start(p.scene())
	default:
		p.start(resource.GUID{})
	}
}

// startScene returns the one that the settings name, saved or not.
func (p *play) startScene() (resource.GUID, error) {
	guid := p.ws.Catalog.Start()
	if !p.ws.ReadOnly() {
		guid = resource.GUID{}
		if name := p.ws.Settings().Header().Properties.Get("start").Text; name != "" {
			e, err := p.ws.Listing.State.Resolve("", name)
			if err != nil {
				return guid, err
			}
			guid = e.GUID
		}
	}
	if guid.IsZero() {
		return guid, diag.Errorf("player.start", "there is no start scene to play").Fix("select a scene, and choose Use as start scene")
	}
	return guid, nil
}

// start plays a scene, or for zero the start scene.
func (p *play) start(scene resource.GUID) {
	p.commitTyping()
	p.stop(nil)
	p.wanted, p.abandon = context.WithCancel(context.Background())
	err := task.Guard(func() (err error) {
		if scene.IsZero() {
			if scene, err = p.startScene(); err != nil {
				return err
			}
		}
		p.game, err = player.Invite(player.Host{Renderer: p.app.Renderer, Windows: p.app.System}, vfs.Until(p.wanted, p.ws.Catalog), scene,
			player.Options{Game: p.Game, Log: &gameLog{post: p.ui.Post, log: p.log, wanted: p.wanted}, Tool: p.equip})
		return err
	})
	if err != nil {
		p.abandon()
		p.log.Fail(err)
		return
	}
	if p.app.System != nil {
		p.keep(p.app.System.EnableGamepads)
	}
	if !p.dock.IsOpen(panelGame) && p.dock.IsOpen(p.beside) {
		p.dock.Move(panelGame, p.beside, dock.Right)
	}
	p.dock.Show(panelGame)
	p.tell()
	p.view.Focus()
	p.app.Wake()
}

// equip gives the game the debug panels, and compiles its scripts ahead, for which its first script would wait.
func (p *play) equip(s *player.Session) {
	debug.Add(s)
	if slices.Contains(p.ws.Listing.Types, resource.TypeScript) {
		s.Add(player.System{Close: asset.Load(s.Assets, script.Modules, script.ModuleRef(), asset.High).Release})
	}
}

// stop ends the game, and logs why if there is a cause.
func (p *play) stop(cause error) {
	game := p.game
	if game == nil {
		return
	}
	p.next.Stop()
	p.abandon()
	p.view.SetSource(nil)
	p.game, p.loaded, p.paused, p.stepping = nil, false, false, false
	p.followGame()
	p.events = nil
	p.tell()
	p.log.Fail(errors.Join(cause, task.Guard(game.Close)))
}

func (p *play) pause(on bool) {
	p.paused, p.last = on, p.ui.Now()
	if p.game.Hush(on); !on {
		p.view.Focus()
	}
	p.followGame()
	p.tell()
	p.app.Wake()
}

// step pauses, and plays one fixed step.
func (p *play) step() {
	p.pause(true)
	p.stepping = true
}

// frame runs at each turn of the loop. A fault in a game's own Go code ends the game, and not the editor.
func (p *play) frame() {
	if p.game == nil {
		return
	}
	if err := task.Guard(p.advance); err != nil || p.game.Over() {
		p.stop(err)
	}
}

func (p *play) advance() (err error) {
	g, seen := p.game, p.view.Shown()
	if width, height := p.view.PixelSize(); seen {
		g.Resize(player.Size{Width: width, Height: height}, p.view.Surface().Scale())
	}
	p.next.Stop()
	if !p.loaded {
		loaded, err := g.Load(turnTime)
		p.progress.SetValue(float64(g.Assets.Progress().Fraction()))
		if err != nil || !loaded || !p.app.Renderer.Prepare() {
			p.next = p.ui.After(turnTime, func() {})
			return err
		}
		p.loaded, p.stale, p.last = true, true, p.ui.Now()-g.Step()
		defer p.tell()
	}
	switch elapsed := p.ui.Now() - p.last; {
	case p.stepping:
		elapsed, p.stepping = g.Step(), false
		defer p.tell()
		fallthrough
	case !p.paused:
		err = g.Play(input.Frame{Nanoseconds: int64(elapsed), Events: p.events}, seen)
		p.events, p.last, p.stale = p.events[:0], p.ui.Now(), !seen
		p.followGame()
		p.played.Emit(p)
	case p.stale && seen:
		err, p.stale = g.Draw(), false
	default:
		return nil
	}
	if seen {
		p.view.SetSource(canvas.Viewport(g.Viewport()))
		p.view.Redraw()
	}
	if !p.paused {
		p.next = p.ui.After(map[bool]time.Duration{true: turnTime, false: frameTime}[seen], func() {})
	}
	return err
}
