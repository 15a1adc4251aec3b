package project

import (
	"bytes"
	"fmt"
	"os"
	"slices"
	"strings"

	"github.com/tailscale/hujson"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/cacheaddress"
	"github.com/gibbon-engine/gibbon/resource"
)

// SettingsVersion is the version of gibbon.json that this package writes.
const SettingsVersion = 1

// BasePackage is the package of the start scene and the extra roots.
const BasePackage = "game"

// Settings is gibbon.json.
type Settings struct {
	Version int `gibbon:"gibbon,readonly"`
	// ID salts the guids of new imports.
	ID   resource.GUID `gibbon:",readonly"`
	Name string
	// Start names the scene that plays first.
	Start string
	// Player is the folder, from the project's, of the main package of the game's
	// own player. Without it an export has the stock one.
	Player string
	// Roots are what ships besides: paths, folders, globs or guids.
	Roots []string
	// Packages are parts of the game that ship in bundles of their own.
	Packages []Package
	// MaxBundleSize, where set, splits a package into bundles no larger.
	MaxBundleSize resource.Size
	Budgets       []Budget
	// RemoteCache is the address of the team's cache. It is only read from, and
	// without credentials, unless the user's own settings say otherwise.
	RemoteCache string
	// Import holds the import rules. Where several match a source, the later wins.
	Import []Rule
	// Removed lists imported resources that were removed on purpose.
	Removed []Removal `gibbon:",readonly"`
}

// Package is a level or a piece of downloadable content.
type Package struct {
	Name  string
	Roots []string
	// Optional lets the game start without the package's bundles.
	Optional bool
	// MaxBundleSize replaces the project's.
	MaxBundleSize resource.Size
}

// Budget fails a cook in which the assets that it selects take more than Max.
// With no selector it counts them all.
type Budget struct {
	Package string
	Type    string
	// Match is a glob over resources' paths.
	Match string
	// Each applies Max to every asset and not to their sum.
	Each bool
	Max  resource.Size
}

// Rule says how to import the sources whose paths match a glob.
type Rule struct {
	Match string
	// Skip leaves them alone unless they are named or a model needs them.
	Skip bool
	// Set holds import settings: editable properties of the resources made.
	Set resource.Value
	// Materials maps the name of a model's material to the one to use in its place.
	Materials map[string]string
}

// Removal keeps a re-import from bringing a resource back. Without a Type it
// stands for all of a source.
type Removal struct {
	Source  string
	Outside bool
	Type    string
	Key     resource.Key
}

// Validate implements resource.Validator.
func (s *Settings) Validate() error {
	switch {
	case s.Version < 1 || s.ID.IsZero():
		return fmt.Errorf(`a project needs "gibbon": %d and an "id", as gibbon init writes them`, SettingsVersion)
	case s.RemoteCache != "" && s.RemoteCache != cacheaddress.Off:
		if _, err := cacheaddress.Parse(s.RemoteCache); err != nil {
			return fmt.Errorf(`"remoteCache": %s`, err.Error())
		}
	}
	names := []string{BasePackage}
	for _, p := range s.Packages {
		if !resource.ValidType(p.Name) || len(p.Name) > 64 || safeName(p.Name) != p.Name {
			return fmt.Errorf("the package name %q must be a file name of up to 64 letters, digits, '-' and '_'", p.Name)
		}
		if slices.ContainsFunc(names, func(name string) bool { return strings.EqualFold(name, p.Name) }) {
			return fmt.Errorf("there is already a package called %q", p.Name)
		}
		names = append(names, p.Name)
	}
	for _, b := range s.Budgets {
		if b.Package != "" && !slices.Contains(names, b.Package) {
			return fmt.Errorf("a budget names the package %q, and there are only %s", b.Package, strings.Join(names, ", "))
		}
	}
	return nil
}

// Validate implements resource.Validator.
func (b *Budget) Validate() error {
	if b.Max == 0 || !validGlob(b.Match) {
		return fmt.Errorf(`a budget needs a "max" size, and any "match" must be a glob`)
	}
	return nil
}

// Validate implements resource.Validator.
func (r *Rule) Validate() error {
	if r.Match == "" || !validGlob(r.Match) {
		return fmt.Errorf(`a rule needs a "match" that is a glob, such as "source/ui/**"; found %q`, r.Match)
	}
	if !r.Set.IsZero() && r.Set.Kind != resource.Object {
		return fmt.Errorf(`a rule's "set" must be an object; found %s`, r.Set.Kind)
	}
	return nil
}

// settingsFile is gibbon.json as people wrote it, and what it means.
type settingsFile struct {
	Settings
	text  []byte
	value resource.Value
}

func readSettings(file string) (settingsFile, error) {
	text, err := os.ReadFile(file)
	if err != nil {
		return settingsFile{}, err
	}
	return parseSettings(text)
}

func parseSettings(text []byte) (s settingsFile, err error) {
	s.text = text
	if s.value, err = resource.ParseText(text); err == nil {
		// A later format may give any other setting another form.
		if resource.Decode(s.value.Get("gibbon"), &s.Version) == nil && s.Version > SettingsVersion {
			return s, diag.Errorf("project.settings", "the project has format %d, and this Gibbon reads up to %d", s.Version, SettingsVersion).
				In(SettingsName).Fix("update Gibbon")
		}
		err = resource.Decode(s.value, &s.Settings)
	}
	if err == nil {
		// A misspelt setting would ship the wrong thing in silence.
		for _, d := range diag.List(resource.Misspelt[Settings](s.value), "") {
			d.Severity = diag.Error
			err = d
		}
	}
	return s, diag.In(SettingsName, "project.settings", err)
}

// with returns the file with the value at a JSON pointer set, or removed if v is
// absent. Comments and the other values stay as they are.
func (s settingsFile) with(pointer string, v resource.Value) (settingsFile, error) {
	tree, err := hujson.Parse(append(bytes.Clone(bytes.TrimPrefix(s.text, []byte(resource.ByteOrderMark))), '\n'))
	if err != nil {
		return s, diag.In(SettingsName, "project.settings", err)
	}
	op := "add"
	switch exists := tree.Find(pointer) != nil; {
	case v.IsZero() && !exists:
		return s, nil
	case v.IsZero():
		op = "remove"
	case exists:
		op = "replace"
	}
	value := bytes.TrimSpace(v.AppendCanonical(nil))
	if err := tree.Patch(fmt.Appendf(nil, `[{"op": %q, "path": %s, "value": %s}]`, op, resource.Text(pointer), value)); err != nil {
		return s, diag.In(SettingsName, "project.settings", err)
	}
	tree.Format()
	return parseSettings(tree.Pack())
}

// withRemoved returns the file with another list of removals.
func (s settingsFile) withRemoved(list []Removal) (settingsFile, error) {
	if slices.Equal(list, s.Removed) {
		return s, nil
	}
	if len(list) == 0 {
		return s.with("/removed", resource.Value{})
	}
	v, err := resource.Encode(&list)
	if err != nil {
		return s, err
	}
	return s.with("/removed", v)
}

// names yields each string that names a resource or a source, with its JSON pointer.
func (s *Settings) names(yield func(pointer, name string) bool) {
	all := [][2]string{{"/start", s.Start}}
	for i, root := range s.Roots {
		all = append(all, [2]string{fmt.Sprintf("/roots/%d", i), root})
	}
	for i, p := range s.Packages {
		for j, root := range p.Roots {
			all = append(all, [2]string{fmt.Sprintf("/packages/%d/roots/%d", i, j), root})
		}
	}
	escape := strings.NewReplacer("~", "~0", "/", "~1")
	for i, r := range s.Import {
		for name, target := range r.Materials {
			all = append(all, [2]string{fmt.Sprintf("/import/%d/materials/%s", i, escape.Replace(name)), target})
		}
	}
	for _, n := range all {
		if n[1] != "" && !yield(n[0], n[1]) {
			return
		}
	}
}
