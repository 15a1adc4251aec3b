package cook

import (
	"context"
	"errors"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/internal/addon"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// readSources returns the files of a text asset, as they were when its key was
// made, and none for any other resource.
func (k *kitchen) readSources(e *vfs.Entry) (sources []resource.Source, err error) {
	if !e.Text() {
		return nil, nil
	}
	if !e.Cooks() {
		return nil, diag.Errorf("cook.part", "it is cooked as a part of another asset, and gives none itself").In(e.Path).Fix("`gibbon refs` lists those")
	}
	var faults []error
	for _, file := range e.Sources() {
		if file.Broken() {
			return nil, file.Problem()
		}
		text, err := vfs.ReadText(k.project.Abs(file.Path))
		if err != nil || resource.HashOf([]byte(text)) != file.Content().Payload.Hash {
			return nil, changed(file)
		}
		source := resource.Source{GUID: file.GUID, Path: file.Path, Text: text, Links: map[string]resource.Link{}}
		for edge := range file.Edges {
			if source.Links[edge.Name] = (resource.Link{GUID: edge.GUID, Type: edge.Type}); edge.GUID.IsZero() {
				faults = append(faults, project.Fault{From: file, Edge: edge}.Diagnostic())
			}
		}
		sources = append(sources, source)
	}
	return sources, errors.Join(faults...)
}

// uses reports whether a resource names something that a module declares, or has such a type.
func uses(state *project.State, e, module *vfs.Entry, declared map[string]bool) bool {
	if e.Text() || e.Broken() {
		return false
	}
	if _, known := declared[e.Type]; !known {
		declared[e.Type] = state.Index.Get(resource.NameGUID(module.Type, e.Type)) != nil
	}
	return declared[e.Type] || e.Named() && slices.ContainsFunc(slices.Collect(e.Edges), func(edge resource.Edge) bool {
		return edge.Name != "" && edge.Type == module.Type
	})
}

// checkUsers has a module's cooker check those of entries that use the module.
func (k *kitchen) checkUsers(ctx context.Context, state *project.State, module *action, entries []*vfs.Entry) (problems []diag.Diagnostic) {
	declared := map[string]bool{}
	entries = slices.DeleteFunc(entries, func(e *vfs.Entry) bool { return !uses(state, e, module.entry, declared) })
	if module.recipe.Check == nil || len(entries) == 0 {
		return nil
	}
	o := k.obtain(ctx, module, func(int64) {})
	defer o.release()
	if o.err != nil {
		return nil // It is reported as the module's own failure.
	}
	cooked, err := o.Blob.Payload()
	var check func(string, resource.Value) error
	if err == nil {
		check, err = module.recipe.Check(cooked, state.Registry, func(guid resource.GUID) string {
			if e := state.Index.Get(guid); e != nil {
				return e.Type
			}
			return ""
		})
	}
	if err != nil {
		return diag.List(diag.In(module.entry.Path, "cook.failed", err), "")
	}
	for _, e := range entries {
		h, err := state.Header(e)
		if err == nil {
			err = check(e.Type, h.Effective())
		}
		for _, d := range diag.List(err, "resource.field") {
			problems = append(problems, d.In(e.Path))
		}
	}
	return problems
}

// checkModules checks what ships against the modules that it uses.
func (b *builder) checkModules() {
	for i := len(b.items) - 1; i >= 0 && b.items[i].entry.Module(); i-- {
		if module := &b.items[i]; module.record.key == module.key {
			b.note(b.checkUsers(b.ctx, b.session.State, &module.action, b.session.Graph().Entries(b.reach.Nodes))...)
		}
	}
}

// CheckTexts compiles every shader and script of a project, whether it ships or
// not, and checks the resources that use the scripts. Of the options it heeds the
// cache and the cookers. The error is for a check that could not be made.
func CheckTexts(ctx context.Context, state *project.State, options Options) ([]diag.Diagnostic, error) {
	var texts, all []*vfs.Entry
	for i := range state.Index.Entries {
		e := &state.Index.Entries[i]
		if all = append(all, e); e.Text() && e.Cooks() && !e.Broken() {
			texts = append(texts, e)
		}
	}
	if texts == nil {
		return nil, nil
	}
	k, err := newKitchen(state.Project, options)
	if err != nil {
		return nil, err
	}
	problems := make([][]diag.Diagnostic, len(texts))
	k.pool.Each(len(texts), func(i int) {
		a := k.action(state.Index, texts[i], 0)
		o := k.obtain(ctx, &a, func(int64) {})
		defer o.release()
		for _, d := range slices.Concat(o.Notes, diag.List(o.err, "cook.failed")) {
			if d.File == "" {
				d.File = a.entry.Path
			}
			if _, ok := errors.AsType[*addon.MissingError](d); ok {
				d.Severity = diag.Warning // Nothing is known to be wrong with the project.
			}
			problems[i] = append(problems[i], d)
		}
		if a.entry.Module() && o.err == nil {
			problems[i] = append(problems[i], k.checkUsers(ctx, state, &a, slices.Clone(all))...)
		}
	})
	return slices.Concat(problems...), ctx.Err()
}
