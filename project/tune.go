package project

import (
	"errors"
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Import settings are a layer of properties between what was imported and what
// people edited. No importer reads them, so they can change without the source.

// sharedKey holds, in an origin's rules, the guids that its materials map to.
const sharedKey = "$materials"

// skipped reports whether the last rule to match a source says to leave it alone.
func (s *State) skipped(source vfs.Source) (skip bool) {
	for _, r := range s.settings.Import {
		if Matches(r.Match, source.Path) {
			skip = r.Skip || skip && r.Set.IsZero() && r.Materials == nil
		}
	}
	return skip
}

// rules is the project's import rules, ready to match.
type rules []struct {
	match string
	value resource.Value
}

// rules checks the import rules and resolves the materials that they name.
func (s *State) rules() (rules, error) {
	list := make(rules, len(s.settings.Import))
	var errs []error
	for i, r := range s.settings.Import {
		list[i].match, list[i].value = r.Match, r.Set
		if err := s.checkSettings(r.Set); err != nil {
			errs = append(errs, diag.List(err, "")[0].In(SettingsName).At("import.%d.set", i))
		}
		var shared resource.Value
		for _, name := range slices.Sorted(maps.Keys(r.Materials)) {
			e, err := s.Resolve("", r.Materials[name])
			if err != nil || e.Type != resource.TypeMaterial {
				errs = append(errs, diag.Errorf("import.rule", "%q names no material", r.Materials[name]).In(SettingsName).
					At("import.%d.materials.%s", i, name).Fix("make it with `gibbon new material`, or correct the rule"))
				continue
			}
			shared = shared.With(name, resource.Text(e.GUID.String()))
		}
		if !shared.IsZero() {
			list[i].value = list[i].value.With(sharedKey, shared)
		}
	}
	return list, errors.Join(errs...)
}

// of returns what the rules say of a source.
func (r rules) of(source vfs.Source) (v resource.Value) {
	for _, rule := range r {
		if len(rule.value.Members) > 0 && Matches(rule.match, source.Path) {
			v = v.Merge(rule.value)
		}
	}
	return v.Sorted()
}

// setting returns the properties that a setting gives a type, if the type has it.
func (p *Project) setting(typ string, m resource.Member) (resource.Value, bool) {
	keys := strings.Split(m.Name, ".")
	f, ok := p.Registry.FieldAt(typ, resource.Value{}, keys)
	if !ok || !slices.Contains(p.Registry.FieldNames(typ), keys[0]) {
		return resource.Value{}, false
	}
	v := m.Value
	if v.Kind == resource.String {
		v = parseSpelled(f, v.Text)
	}
	for _, key := range slices.Backward(keys) {
		v = resource.Value{}.With(key, v)
	}
	return v, true
}

// checkSettings refuses a setting that no type has or whose value none takes.
func (p *Project) checkSettings(settings resource.Value) error {
	for _, m := range settings.Members {
		var err error = diag.Errorf("import.setting", "there is no import setting called %q", m.Name).
			Fix("a setting is an editable property, such as a texture's %s; to scale a model, set nodes.root.scale on its scene", strings.Join(p.Registry.FieldNames(resource.TypeTexture), ", "))
		for _, typ := range p.Registry.Types() {
			if v, ok := p.setting(typ, m); ok && err != nil {
				if _, _, err = p.Registry.Bind(typ, v); err != nil {
					err = diag.Errorf("import.setting", "%v", err)
				} else if f, _ := p.Registry.FieldAt(typ, resource.Value{}, strings.Split(m.Name, ".")); m.Value.Kind == resource.String {
					err = checkRadians(f, m.Value.Text)
				}
			}
		}
		if err != nil {
			return err
		}
	}
	return nil
}

// tune gives the headers of one source their settings. An edit to a property
// that is given anew is dropped, since the later word should win.
func (p *Project) tune(headers []*resource.Header, rules, given, fresh resource.Value) {
	shared := map[resource.GUID]resource.GUID{}
	for _, h := range headers {
		if target := rules.Get(sharedKey, h.Origin.Key.Name); h.Type == resource.TypeMaterial && !target.IsZero() {
			shared[h.GUID], _ = resource.ParseGUID(target.Text) // rules wrote it.
		}
	}
	for _, h := range headers {
		was := h.Settings
		h.Origin.Rules, h.Origin.Given, h.Settings = rules, given, resource.Value{}
		if len(shared) > 0 && h.Type == resource.TypeMesh {
			for _, m := range h.Imported.Members {
				if mapped := m.Value.Remap(shared); !mapped.Equal(m.Value) {
					h.Settings = h.Settings.With(m.Name, mapped)
				}
			}
		}
		for _, m := range rules.Merge(given).Members {
			if v, ok := p.setting(h.Type, m); ok {
				if h.Settings = h.Settings.Merge(v); !fresh.Get(m.Name).IsZero() {
					h.Properties, _ = edit(h.Properties, v, strings.Split(m.Name, "."), resource.Value{}) // v is objects down to there.
				}
			} else if name, _, _ := strings.Cut(m.Name, "."); !slices.Contains(p.Registry.FieldNames(h.Type), name) && !was.Get(name).IsZero() { // Another toolchain knows it.
				h.Settings = h.Settings.With(name, was.Get(name))
			}
		}
	}
}

// pruned returns nothing for an empty object.
func pruned(v resource.Value) resource.Value {
	if v.Kind == resource.Object && len(v.Members) == 0 {
		return resource.Value{}
	}
	return v
}
