package project

import (
	"context"
	"maps"
	"reflect"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Assignment is KEY=VALUE as people type it. The key is a path of field names,
// list positions and nodes, separated by dots. An empty value takes the edit
// back, and a field that holds a reference takes whatever [State.Resolve] does.
type Assignment struct{ Key, Value string }

// SettingsFields returns the fields of gibbon.json that can be set.
func SettingsFields() []resource.Field {
	return slices.DeleteFunc(slices.Clone(resource.Fields(reflect.TypeFor[Settings]())), func(f resource.Field) bool { return f.ReadOnly })
}

// SetProject changes gibbon.json, keeping its comments. Paths are relative to dir.
func (s *Session) SetProject(ctx context.Context, dir string, assignments []Assignment) error {
	c := s.begin()
	defer c.Abort()
	fields := SettingsFields()
	for _, a := range assignments {
		i := slices.IndexFunc(fields, func(f resource.Field) bool { return f.Name == a.Key })
		if i < 0 {
			return diag.Errorf("set.key", "there is nothing called %q to set", a.Key).In(SettingsName).Fix("%s", oneOf(a.Key, editable(reflect.TypeFor[Settings]())))
		}
		var v resource.Value
		if a.Key == "start" && a.Value != "" {
			e, err := s.startScene(dir, a.Value)
			if err != nil {
				return err
			}
			v = resource.Text(e.GUID.String())
		} else if a.Value != "" {
			v = fields[i].Parse(a.Value)
		}
		var err error
		if c.settings, err = c.settings.with("/"+a.Key, v); err != nil {
			return err
		}
		for i := 0; a.Key == "roots" && i < len(c.settings.Roots); i++ {
			if _, err := s.Select(c.settings.Roots[i]); err != nil {
				return err
			}
		}
	}
	return s.commit(ctx, c)
}

// Set edits a resource's properties. A key that it does not have, but that other
// resources of its source do, is an import setting for them all.
func (s *Session) Set(ctx context.Context, dir, ref string, assignments []Assignment) (*Changes, error) {
	changes := new(Changes)
	e, err := s.Resolve(dir, ref)
	if err != nil {
		return changes.finish(err)
	}
	var edits []Assignment
	var given resource.Value
	for _, a := range assignments {
		if s.isSetting(e, a.Key) {
			given = given.With(a.Key, resource.Text(a.Value))
		} else {
			edits = append(edits, a)
		}
	}
	if err := s.checkSettings(withoutEmpty(given)); err != nil {
		return changes.finish(err)
	}
	c, info, source := s.begin(), InfoOf(e), e.Source()
	defer c.Abort()
	var scene *resource.Header
	scenes, made := s.scenes(), map[string]bool{}
	err = s.rewrite(c, e, e.Path, func(h *resource.Header) error {
		if err := (assigner{s.State, scenes, dir, h, made}).assignAll(edits); err != nil || h.Type != resource.TypeScene {
			return err
		}
		scene = h
		return scenes.check(h)
	})
	if len(c.Names()) > 0 {
		changes.Updated = []Info{info}
	}
	if err == nil {
		err = s.commit(ctx, c)
	}
	if err != nil {
		var nodes []resource.Placed
		if scene != nil {
			nodes, _ = scenes.expand(scene) // Without them, the error keeps the ids.
		}
		return new(Changes).finish(withNodeNames(err, nodes))
	}
	if e := s.Index.At(info.Path); e != nil && e.Type == resource.TypeScene && changes.Updated != nil {
		changes.note(scenes.orphanedNodes([]*vfs.Entry{e})...)
	}
	if len(made) > 0 { // A misspelt name makes one too.
		changes.note(diag.Notef("set.node", "no node had the name, so this made %s", strings.Join(slices.Sorted(maps.Keys(made)), ", ")).In(info.Path))
	}
	if given.IsZero() {
		return changes.finish(nil)
	}
	b, err := s.newBatch(ctx, ImportOptions{}, changes)
	if err == nil {
		defer b.close()
		j := b.retune(s.sources().of(source))
		j.given = given
		b.run([]*job{j})
		err = b.commit()
	}
	return changes.finish(err)
}

func (s *State) isSetting(e *vfs.Entry, key string) bool {
	has := func(e *vfs.Entry) bool { return slices.Contains(s.Registry.FieldNames(e.Type), key) }
	return e.Main() && !has(e) && slices.ContainsFunc(s.sources().of(e.Source()).entries, has)
}

// withoutEmpty drops the settings that are being taken back.
func withoutEmpty(given resource.Value) resource.Value {
	given.Members = slices.DeleteFunc(slices.Clone(given.Members), func(m resource.Member) bool { return m.Value.Equal(resource.Text("")) })
	return pruned(given)
}

// withNodeNames spells the nodes in an error's paths by name, as people type them.
func withNodeNames(err error, nodes []resource.Placed) error {
	list := diag.List(err, "resource.field")
	for i := range list {
		for _, node := range nodes {
			if name := node.Properties.Get("name").Text; name != "" && node.ID != resource.RootID {
				byID, byName := "nodes."+string(node.ID)+".", "nodes."+name+"."
				list[i].Place, list[i].Cause = strings.ReplaceAll(list[i].Place, byID, byName), strings.ReplaceAll(list[i].Cause, byID, byName)
			}
		}
	}
	return diag.Failures(list)
}
