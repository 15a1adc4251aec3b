package editor

import (
	"fmt"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/editor/compose"
	"github.com/gibbon-engine/gibbon/editor/form"
	"github.com/gibbon-engine/gibbon/editor/palette"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/ui"
)

// vocabulary returns the signals that a stock component emits, and the calls that it heeds.
func vocabulary(component string) (emits, heeds string) {
	switch component {
	case resource.NodeTrigger:
		return "entered exited", ""
	case resource.NodeCollider, resource.NodeStaticBody, resource.NodeKinematicBody, resource.NodeDynamicBody, resource.NodeCharacter:
		return "touched parted entered exited", ""
	case resource.NodeAnimator:
		return "finished looped", "play stop"
	case resource.NodeTweens:
		return "finished", "play stop"
	case resource.NodeSound:
		return "finished", "play overlap stop pause resume"
	case resource.NodeAgent:
		return "arrived unreachable", "go halt"
	case resource.NodeSpline:
		return "marker", ""
	case resource.NodeFollower:
		return "marker finished", ""
	case resource.NodeButton:
		return "pressed", "set focus"
	case resource.NodeToggle, resource.NodeSlider, resource.NodeDropdown:
		return "changed", "set focus"
	case resource.NodeTextField:
		return "changed submitted", "set focus"
	case resource.NodeLabel, resource.NodeProgress:
		return "", "set"
	}
	return "", ""
}

// words returns the calls that a node is known to heed, or else the signals that it emits, each with what of the node's knows it.
func (x *scripts) words(n *compose.Node, calls bool) (entries []palette.Entry) {
	add := func(from string, words ...string) {
		for _, word := range words {
			if !slices.ContainsFunc(entries, func(e palette.Entry) bool { return e.Title == word }) {
				entries = append(entries, palette.Entry{Title: word, Detail: from, Glyph: string(glyphShader)})
			}
		}
	}
	if n == nil {
		return nil
	}
	components := n.Components()
	if c := x.classOf(n); c != nil {
		if components = append(components, c.Component); calls {
			add(c.Name, c.Calls...)
		}
	}
	for _, component := range components {
		emits, heeds := vocabulary(component)
		add(componentTitle(component), strings.Fields(map[bool]string{false: emits, true: heeds}[calls])...)
	}
	if calls {
		add("Any node", "show", "hide", "remove")
	}
	return entries
}

// askForWord offers some words, and takes any other that is typed.
func (s *session) askForWord(on *ui.Surface, hint string, known []palette.Entry, chosen func(string)) {
	s.showSearch(on, hint, func(query string) (entries []palette.Entry) {
		query = strings.TrimSpace(query)
		for _, e := range known {
			if query == "" || palette.Match(query, e.Title) > 0 {
				entries = append(entries, e)
			}
		}
		if i := slices.IndexFunc(entries, func(e palette.Entry) bool { return e.Title == query }); i >= 0 {
			entries[0], entries[i] = entries[i], entries[0]
		} else if query != "" {
			entries = append(entries, palette.Entry{Title: query, Detail: "As typed", Glyph: string(ui.IconEdit)})
		}
		for i, e := range entries {
			entries[i].Run = func() { chosen(e.Title) }
		}
		return entries
	})
}

// signals is the inspector's section for a node's connections.
func (x *scripts) signals(nodes []*compose.Node) (ui.Element, func()) {
	x.want()
	fields := resource.Fields(reflect.TypeFor[struct {
		Signals map[string]resource.Connection
	}]())
	source := x.composer.source(nodes, "", fields)
	source.labels = map[string]string{"signals": "Connections"}
	source.special = func(r *formRow) (ui.Element, func()) {
		switch {
		case len(r.Keys) == 1:
			return x.connections(r, nodes[0])
		case len(r.Keys) == 2:
			label := small("")
			return label, func() { label.SetText(x.summary(nodes[0], r.Values[0])) }
		case r.Field.Name == "signal", r.Field.Name == "call":
			return x.wordControl(r, nodes[0])
		}
		return nil, nil
	}
	view := x.newFormView(source)
	return ui.Column(heading("Signals"), view), view.refresh
}

// receiver returns the node that one of a sender's connections leads to, or nil.
func (x *scripts) receiver(sender *compose.Node, connection resource.Value) *compose.Node {
	if id := form.NodeIDOf(connection.Get("to")); id != "" {
		return x.composer.scene.Node(id)
	}
	return sender
}

func (x *scripts) summary(sender *compose.Node, connection resource.Value) string {
	to := "a missing node"
	if n := x.receiver(sender, connection); n != nil {
		to = n.Title()
	}
	return strings.TrimSuffix("to "+to+": "+connection.Get("call").Text, ": ")
}

func (x *scripts) connections(r *formRow, sender *compose.Node) (ui.Element, func()) {
	count := muted("", ui.Grow(1))
	add := func() {
		x.askForWord(count.Surface(), "When it emits…", x.words(sender, false), func(signal string) {
			key := signal
			for i := 2; slices.ContainsFunc(r.Values, func(v resource.Value) bool { return !v.Get(key).IsZero() }); i++ {
				key = fmt.Sprint(signal, i)
			}
			r.change("Connect "+signal, []string{r.Keys[0], key}, true, func(int) resource.Value { return resource.Value{}.With("signal", resource.Text(signal)) })
		})
	}
	return ui.Row(count, ui.NewIconButton(ui.IconPlus, "Connect a signal", add, ui.Name("add:signals"))), func() { count.SetText(r.countText()) }
}

// wordControl is a connection's signal or call as text, with a list of those that are known.
func (x *scripts) wordControl(r *formRow, sender *compose.Node) (ui.Element, func()) {
	control, refresh := r.textControl()
	field := control.(*ui.TextField)
	update := func() {
		if refresh(); r.Field.Name == "signal" && !r.Mixed(-1) { // Without one, its name is the signal.
			field.SetPlaceholder(r.Keys[1])
		}
	}
	more := ui.NewIconButton(ui.IconChevronDown, "Choose one", func() {
		known, hint := x.words(sender, false), "When it emits…"
		if r.Field.Name == "call" {
			known, hint = x.words(x.receiver(sender, r.parent().Values[0]), true), "What the receiver does…"
		}
		x.askForWord(field.Base().Surface(), hint, known, func(word string) { r.put(r.Label, resource.Text(word)) })
	}, ui.Name("choose:"+r.ID()))
	return ui.Row(ui.Gap(2), field.Base().Add(ui.Grow(1)), more), update
}
