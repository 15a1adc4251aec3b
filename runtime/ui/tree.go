package ui

import (
	"slices"

	"github.com/gibbon-engine/gibbon/runtime/input"
)

// A TreeModel gives a tree's nodes, each known by a key that no other has.
type TreeModel[K comparable] struct {
	Roots    func() []K
	Children func(K) []K
	// HasChildren, if set, spares asking for the children of folded nodes in view.
	HasChildren func(K) bool
}

// A Tree shows nodes that fold, as a [List] of those that are unfolded.
type Tree[K comparable] struct {
	*Widget
	// List holds the rows. Its Multi may be set.
	List     *List
	OnSelect func()
	// OnActivate is called for a double click or Enter. Without it, they fold and unfold.
	OnActivate func(K)
	OnMenu     func(K) []MenuItem

	model    TreeModel[K]
	rows     []treeRow[K]
	expanded map[K]bool
}

type treeRow[K comparable] struct {
	key   K
	depth int
}

const (
	treeRowHeight = 24
	treeIndent    = 14
	// maxTreeDepth stops a model that has a cycle.
	maxTreeDepth = 1000
)

// NewTree returns a tree with its roots loaded. Each call of newRow gives a widget,
// and a function that makes it show a node.
func NewTree[K comparable](model TreeModel[K], newRow func() (row Element, bind func(K)), parts ...Part) *Tree[K] {
	t := &Tree[K]{model: model, expanded: map[K]bool{}}
	if model.HasChildren == nil {
		t.model.HasChildren = func(k K) bool { return len(model.Children(k)) > 0 }
	}
	t.List = NewList(treeRowHeight, func() (Element, func(int)) { return t.newRow(newRow()) }, On(KeyDown, t.key))
	t.Widget = t.List.Add(parts...)
	t.List.OnSelect = func() { call(t.OnSelect) }
	t.List.OnActivate = func(i int) {
		if k := t.rows[i].key; t.OnActivate != nil {
			t.OnActivate(k)
		} else {
			t.Expand(k, !t.expanded[k])
		}
	}
	t.List.OnMenu = func(i int) []MenuItem {
		if i < 0 || t.OnMenu == nil {
			return nil
		}
		return t.OnMenu(t.rows[i].key)
	}
	t.Reload()
	return t
}

func (t *Tree[K]) newRow(content Element, bind func(K)) (Element, func(int)) {
	var key K
	fold := NewIcon("", Size(20, treeRowHeight), Pad(0, 3), TextColor(Muted), Name("fold"))
	folds := func(e *Event) bool { return e.Button == input.ButtonLeft && fold.glyph != "" }
	fold.Add(onlyIf(PointerDown, folds, func() { t.Expand(key, !t.expanded[key]) }), onlyIf(Click, folds, nil))
	row := Row(fold, content.Base().Add(Grow(1)))
	return row, func(i int) {
		key = t.rows[i].key
		if indent := float32(t.rows[i].depth * treeIndent); row.node.Style.Padding[0] != indent {
			row.Add(Pad(0, 0, 0, indent))
		}
		if fold.SetGlyph(""); t.model.HasChildren(key) {
			fold.SetGlyph(chevron(t.expanded[key]))
		}
		bind(key)
	}
}

// Reload asks the model again, keeping what is unfolded and what is selected.
func (t *Tree[K]) Reload() {
	selected := t.Selected()
	if i := t.List.current; t.List.IsSelected(i) {
		selected = append(selected, t.rows[i].key)
	}
	t.rows = t.rows[:0]
	t.flatten(t.model.Roots(), 0)
	t.List.SetCount(len(t.rows))
	t.selectKeys(selected)
}

func (t *Tree[K]) flatten(keys []K, depth int) {
	for _, k := range keys {
		if t.rows = append(t.rows, treeRow[K]{k, depth}); t.expanded[k] && depth < maxTreeDepth {
			t.flatten(t.model.Children(k), depth+1)
		}
	}
}

// Expanded reports whether a node is unfolded.
func (t *Tree[K]) Expanded(k K) bool { return t.expanded[k] }

// Expand unfolds or folds a node. What folds away is no longer selected.
func (t *Tree[K]) Expand(k K, open bool) {
	if t.expanded[k] == open {
		return
	}
	if t.expanded[k] = open; !open {
		delete(t.expanded, k)
	}
	before := len(t.List.Selected())
	if t.Reload(); len(t.List.Selected()) < before {
		if t.List.current < 0 {
			t.selectKeys([]K{k})
		}
		call(t.OnSelect)
	}
}

// ExpandAll unfolds some nodes at the cost of one.
func (t *Tree[K]) ExpandAll(keys ...K) {
	for _, k := range keys {
		t.expanded[k] = true
	}
	if len(keys) > 0 {
		t.Reload()
	}
}

// Collapse forgets what is unfolded, as from the next Reload.
func (t *Tree[K]) Collapse() { clear(t.expanded) }

// Selected returns the selected nodes, from the top down.
func (t *Tree[K]) Selected() (keys []K) {
	for _, i := range t.List.Selected() {
		keys = append(keys, t.rows[i].key)
	}
	return keys
}

// Select selects just those of the nodes that are not folded away, and scrolls
// to the last, without calling OnSelect.
func (t *Tree[K]) Select(keys ...K) {
	t.selectKeys(keys)
	t.List.ScrollTo(t.List.current)
}

func (t *Tree[K]) selectKeys(keys []K) {
	rows := make(map[K]int, len(keys))
	for _, k := range keys {
		rows[k] = -1
	}
	for i := 0; i < len(t.rows) && len(keys) > 0; i++ {
		if _, wanted := rows[t.rows[i].key]; wanted {
			rows[t.rows[i].key] = i
		}
	}
	items := make([]int, len(keys))
	for i, k := range keys {
		items[i] = rows[k]
	}
	t.List.Select(items...)
}

// NodeAt returns the node at a point of the surface, if there is one.
func (t *Tree[K]) NodeAt(at Point) (k K, ok bool) {
	if i := t.List.ItemAt(at); i >= 0 {
		return t.rows[i].key, true
	}
	return k, false
}

func (t *Tree[K]) key(e *Event) {
	i := t.List.current
	step, _ := arrow(e.Key)
	if i < 0 || step.X == 0 || e.Mods != 0 || e.Target.caret != nil {
		return
	}
	e.Accept()
	switch row, open := t.rows[i], step.X > 0; {
	case t.model.HasChildren(row.key) && t.expanded[row.key] != open:
		t.Expand(row.key, open)
	case open && t.expanded[row.key]:
		t.List.MoveTo(i + 1)
	case !open:
		for k, above := range slices.Backward(t.rows[:i]) {
			if above.depth < row.depth {
				t.List.MoveTo(k)
				break
			}
		}
	}
}
