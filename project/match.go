package project

import (
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

// keyOf returns the stored form of an item.
func keyOf(item importer.Item) resource.Key {
	traits := make([]string, len(item.Traits))
	for i, trait := range item.Traits {
		traits[i] = resource.HashOf([]byte(trait)).Short()[:8]
	}
	slices.Sort(traits)
	return resource.Key{Name: item.Name, Stable: item.Stable, Content: item.Content.Short(), Traits: strings.Join(slices.Compact(traits), " ")}
}

// doubt is a match that could have gone another way.
type doubt struct {
	old, now int
	reason   string
}

// matcher pairs what a source holds now with what it held. It never looks at a
// position, except to pair things that cannot be told apart.
type matcher struct {
	old, now []resource.Key
	// was holds, for each of now, its index in old or -1.
	was    []int
	taken  []bool
	doubts []doubt
}

// match pairs keys by the strongest evidence first.
func match(old, now []resource.Key) (was []int, doubts []doubt) {
	m := &matcher{old: old, now: now, was: slices.Repeat([]int{-1}, len(now)), taken: make([]bool, len(old))}
	if len(old) == 0 {
		return m.was, nil
	}
	m.byKey(false, func(k resource.Key) string { return k.Stable })
	m.byKey(true, func(k resource.Key) string { return k.Content + k.Name })
	m.byContent()
	m.byKey(false, func(k resource.Key) string { return k.Name })
	m.byTraits()
	m.byKey(true, func(k resource.Key) string { return k.Content })
	m.byKey(true, func(k resource.Key) string { return k.Name })
	// The one unnamed thing of its kind is still that thing.
	if len(old) == 1 && len(now) == 1 && old[0].Name == "" && now[0].Name == "" {
		m.pair(0, 0)
	}
	return m.was, m.doubts
}

// pair joins two keys, unless either is taken or their stable ids differ.
func (m *matcher) pair(old, now int) bool {
	a, b := m.old[old].Stable, m.now[now].Stable
	if m.taken[old] || m.was[now] >= 0 || a != "" && b != "" && a != b {
		return false
	}
	m.was[now], m.taken[old] = old, true
	return true
}

// group is the unmatched keys, of both sides, that have something in common.
type group struct{ old, now []int }

// groups returns the groups in the order of their first member in now.
func (m *matcher) groups(common func(resource.Key) string) (list []*group, by map[string]*group) {
	by = map[string]*group{}
	for i, k := range m.now {
		if key := common(k); m.was[i] < 0 && key != "" {
			if by[key] == nil {
				by[key] = new(group)
				list = append(list, by[key])
			}
			by[key].now = append(by[key].now, i)
		}
	}
	for i, k := range m.old {
		if g := by[common(k)]; g != nil && !m.taken[i] {
			g.old = append(g.old, i)
		}
	}
	return list, by
}

// byKey pairs keys that alone have something in common. With several, it also
// pairs those that share it with others: equal traits first, then the most
// traits, and then in order.
func (m *matcher) byKey(several bool, common func(resource.Key) string) {
	list, _ := m.groups(common)
	crowded := false
	for _, g := range list {
		if len(g.old) == 1 && len(g.now) == 1 {
			m.pair(g.old[0], g.now[0])
		} else if len(g.old) > 0 {
			crowded = true
		}
	}
	if !several || !crowded {
		return
	}
	withTraits := func(k resource.Key) string {
		if key := common(k); key != "" {
			return key + "\x00" + k.Traits
		}
		return ""
	}
	m.inOrder(withTraits)
	for _, f := range m.bestFits(common, func(_, _, shared int) int { return shared }) {
		m.pair(f.old, f.now)
	}
	m.inOrder(common)
}

// inOrder pairs the keys of each group as they come.
func (m *matcher) inOrder(common func(resource.Key) string) {
	list, _ := m.groups(common)
	for _, g := range list {
		for i := range min(len(g.old), len(g.now)) {
			old, now := g.old[i], g.now[i]
			a, b := m.old[old], m.now[now]
			if m.pair(old, now) && len(g.old)+len(g.now) > 2 && a != b {
				m.doubts = append(m.doubts, doubt{old, now, "several others fit as well"})
			}
		}
	}
}

// byContent follows content through a rename or a swap of names. It holds back
// where the old name now belongs to something new: more often than not, that is
// the same thing edited, and the old content is a copy kept beside it.
func (m *matcher) byContent() {
	list, contents := m.groups(func(k resource.Key) string { return k.Content })
	_, names := m.groups(func(k resource.Key) string { return k.Name })
	for _, g := range list {
		if len(g.old) != 1 || len(g.now) != 1 {
			continue
		}
		old, now := g.old[0], g.now[0]
		if heir := names[m.old[old].Name]; heir != nil && len(heir.now) == 1 {
			heirIsNew := len(contents[m.now[heir.now[0]].Content].old) == 0
			if swapped := names[m.now[now].Name]; heirIsNew && (swapped == nil || len(swapped.old) == 0) {
				m.doubts = append(m.doubts, doubt{old, heir.now[0], "its old content now has the name " + quoted(m.now[now].Name)})
				continue
			}
		}
		m.pair(old, now)
	}
}

// commonTrait is the most keys that may have a trait. One that more have tells
// nothing, and would cost their square.
const commonTrait = 64

// byTraits pairs keys that share more than half of their traits, where each is
// the other's single best fit.
func (m *matcher) byTraits() {
	score := func(old, now, shared int) int {
		a, b := m.old[old], m.now[now]
		switch {
		case 2*shared <= max(strings.Count(a.Traits, " "), strings.Count(b.Traits, " "))+1:
			return 0
		case a.Name == b.Name || a.Content == b.Content:
			return shared + commonTrait
		}
		return shared
	}
	for _, f := range m.bestFits(func(resource.Key) string { return "all" }, score) {
		if m.pair(f.old, f.now) && f.score < commonTrait && m.old[f.old].Name != "" {
			m.doubts = append(m.doubts, doubt{f.old, f.now, "both its name and its content changed"})
		}
	}
}

// fit is two keys, each of which scores higher with the other than with any else.
type fit struct{ old, now, score int }

// bestFits scores the unmatched keys that have something in common by the
// number of traits that they share. A score of zero is no fit.
func (m *matcher) bestFits(common func(resource.Key) string, score func(old, now, shared int) int) (fits []fit) {
	holders := map[[2]string][]int{}
	for i, k := range m.old {
		if key := common(k); !m.taken[i] && key != "" {
			for trait := range strings.FieldsSeq(k.Traits) {
				holders[[2]string{key, trait}] = append(holders[[2]string{key, trait}], i)
			}
		}
	}
	type best struct{ at, score, ties int }
	offer := func(b *best, at, score int) {
		if score > b.score {
			*b = best{at, score, 0}
		} else if score == b.score {
			b.ties++
		}
	}
	forOld, forNow := make([]best, len(m.old)), make([]best, len(m.now))
	for now, k := range m.now {
		if m.was[now] >= 0 {
			continue
		}
		key, shared := common(k), map[int]int{}
		for trait := range strings.FieldsSeq(k.Traits) {
			if list := holders[[2]string{key, trait}]; len(list) <= commonTrait {
				for _, old := range list {
					shared[old]++
				}
			}
		}
		for old, n := range shared {
			n = score(old, now, n)
			offer(&forOld[old], now, n)
			offer(&forNow[now], old, n)
		}
	}
	for now, b := range forNow {
		if b.score > 0 && b.ties == 0 && forOld[b.at] == (best{now, b.score, 0}) {
			fits = append(fits, fit{b.at, now, b.score})
		}
	}
	return fits
}

func quoted(name string) string {
	if name == "" {
		return "(unnamed)"
	}
	return `"` + name + `"`
}
