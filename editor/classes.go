package editor

import (
	"cmp"
	"context"
	"slices"

	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/runtime/asset"
	"github.com/gibbon-engine/gibbon/runtime/script"
	"github.com/gibbon-engine/gibbon/vfs"
)

// classesOf compiles the project's scripts and returns their classes.
func classesOf(ctx context.Context, catalog vfs.Catalog, registry *resource.Registry) ([]script.Class, error) {
	library := asset.New(catalog, asset.Options{})
	defer library.Close()
	module := asset.Load(library, script.Modules, script.ModuleRef(), asset.Normal)
	if err := module.Wait(ctx); err != nil {
		return nil, err
	}
	return script.Describe(module.Get(), registry)
}

// classFields returns a class's properties with their defaults, each under the class that declares it unless it has a group.
func classFields(c *script.Class) []resource.Field {
	fields := slices.Clone(resource.Fields(c.Stored))
	for i := range fields {
		f := &fields[i]
		if f.Group = cmp.Or(f.Group, c.Owners[f.Name]); c.Defaults.Get(f.Name).Kind != resource.Null {
			f.Default = c.Defaults.Get(f.Name)
		}
	}
	return fields
}
