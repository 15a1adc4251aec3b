package export

import (
	"cmp"
	"errors"
	"path/filepath"
	"slices"

	"github.com/gibbon-engine/gibbon/cook"
	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// review reads what was cooked, to refuse what would not play as it was made and to add what it
// needs. own is the folder of the game's own player, if it has one.
func (j *job) review(own string) (err error) {
	manifest, err := gpkg.ReadManifest(filepath.Join(j.buildFolder(), gpkg.ManifestName))
	if err != nil {
		return err
	}
	var bundles []string
	for _, b := range manifest.Bundles {
		bundles = append(bundles, filepath.Join(j.buildFolder(), b.File))
	}
	build, err := vfs.Open(bundles...)
	if err != nil {
		return err
	}
	defer func() { err = errors.Join(err, build.Close()) }()
	r := reviewer{j, build, slices.Concat(j.Cook.Cookers, cook.StockCookers()), cmp.Or(own, j.Player) == ""}
	var physicsUser string
	for a, err := range build.Assets("") {
		var physics bool
		if err == nil {
			physics, err = r.check(a)
		}
		if err != nil {
			return err
		} else if physics {
			physicsUser = cmp.Or(physicsUser, a.Path)
		}
	}
	return j.addPhysics(physicsUser, own)
}

type reviewer struct {
	*job
	build       vfs.Mount
	cookers     []cooker.Cooker
	stockPlayer bool
}

// check reports whether an asset uses physics. It fails if the asset holds a type of the game's
// that the player or this toolchain needs to know, and does not.
func (r *reviewer) check(a vfs.Asset) (physics bool, err error) {
	known := r.project.Registry.Type(a.Type) != nil || slices.ContainsFunc(r.cookers, func(c cooker.Cooker) bool { return c.Type == a.Type })
	if a.Type != resource.TypeScene && a.Type != resource.TypeScript && (known || r.stockPlayer) {
		return false, nil
	}
	data, err := a.Read()
	if err != nil {
		return false, err
	}
	if a.Type == resource.TypeScript {
		physics, err = scriptsUsePhysics(data)
		return physics, a.Fault(err)
	}
	var properties resource.Value
	if _, err := resource.Unpack(data, &properties); err != nil {
		return false, a.Fault(err)
	}
	if a.Type != resource.TypeScene {
		return false, r.checkUntyped(a, resource.Member{Name: a.Type, Value: properties})
	}
	for _, c := range componentsOf(properties) {
		switch {
		case r.project.Registry.Component(c.Name) != nil:
			physics = physics || isPhysics(c.Name)
		case r.stockPlayer:
			return false, notStock(c.Name).In(a.Path)
		default:
			if err := r.checkUntyped(a, c); err != nil {
				return false, err
			}
		}
	}
	return physics, nil
}

// checkUntyped fails if a value of an unknown type refers to a texture. Only its type says how that is to be cooked.
func (r *reviewer) checkUntyped(in vfs.Asset, m resource.Member) error {
	_, edges, _ := r.project.Registry.Bind("", m.Value) // The edges are complete in any case.
	for _, e := range edges {
		if to, err := vfs.Load(r.build, e.Ref); err == nil && e.Variant == 0 && to.Type == resource.TypeTexture {
			return diag.Errorf("export.toolchain", "this toolchain does not know the game's type %q, and so how to cook its texture %s", m.Name, to.Path).In(in.Path).
				Fix("export with the game's own toolchain, whose main is cli.Toolchain{Game: GAME}.Main()")
		}
	}
	return nil
}

func notStock(component string) diag.Diagnostic {
	return diag.Errorf("export.player", "the stock player does not know the game's component %q, so it would play without it", component).
		Fix("run `gibbon set project player=FOLDER` with the folder of the game's player, or remove the component")
}

// componentsOf returns the components of a cooked scene's nodes, a node's type being one.
func componentsOf(scene resource.Value) (components []resource.Member) {
	for _, node := range scene.Get("nodes").Members {
		if typ := node.Value.Get("type").Text; typ != "" {
			components = append(components, resource.Member{Name: typ, Value: node.Value})
		}
		components = append(components, node.Value.Get("components").Members...)
	}
	return slices.DeleteFunc(components, func(c resource.Member) bool { return c.Value.Kind == resource.Null })
}
