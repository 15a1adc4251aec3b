package project

import (
	"context"
	"os"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Copy copies resources, sources and folders. Paths are relative to dir. Copied
// resources get new guids, refer to one another as their originals did, and no
// longer follow a source. Copied shaders and scripts declare new names. A copied source is imported as a new one.
func (s *Session) Copy(ctx context.Context, dir string, from []string, to string) (*Changes, error) {
	changes, c := new(Changes), s.begin()
	defer c.Abort()
	list, shared, err := s.planTransfers(dir, from, to)
	if err != nil {
		return changes.finish(err)
	}
	copies, texts := map[*vfs.Entry]string{}, map[*vfs.Entry]string{}
	var sources []string
	var others []FileChange
	for _, t := range append(list, shared...) {
		files, _, err := s.filesOf(t.operand)
		if err == nil && !t.onDisk {
			_, err = os.Stat(s.Abs(t.path))
		}
		for _, file := range files {
			name := t.to + file[len(t.path):]
			if e := s.Index.At(file); e != nil && e.Text() {
				texts[e] = name
			} else if e != nil {
				copies[e] = name
			} else if err == nil {
				err, others = s.copyFile(c, file, name), append(others, FileChange{file, name, true})
			}
			if source := s.sources().of(vfs.Source{Path: file}); source != nil {
				sources = append(sources, s.Abs(name))
			}
		}
		if err != nil {
			return changes.finish(err)
		}
	}
	renamed, names, err := s.copyTexts(c, texts)
	if err != nil {
		return changes.finish(err)
	}
	added, err := s.renew(c, copies, names)
	if err == nil {
		err = s.commit(ctx, c)
	}
	if err == nil && sources != nil {
		changes, _ = s.Import(ctx, ImportOptions{Paths: sources, fresh: true}) // Its failures are among its diagnostics.
		err = ctx.Err()
	}
	if err == nil {
		changes.Added, changes.Files = slices.Concat(changes.Added, added, renamed), others
	}
	return changes.finish(err)
}

// renew stages a set of resources at the given paths, with new guids, and with
// the references among them, and to the names that are being replaced, following.
func (s *Session) renew(c *change, set map[*vfs.Entry]string, names map[resource.GUID]string) (infos []Info, err error) {
	guids := map[resource.GUID]resource.GUID{}
	for e := range set {
		if _, twice := guids[e.GUID]; twice && !e.GUID.IsZero() {
			return nil, duplicate(e.GUID, s.Index.All(e.GUID))
		}
		guids[e.GUID] = resource.NewGUID()
	}
	for e, name := range set {
		err := s.rewrite(c, e, name, func(h *resource.Header) error {
			h.GUID, h.Origin = guids[e.GUID], nil
			if h.Payload == nil { // With no source to follow, it is a document like any that people write.
				h.Imported, h.Settings, h.Properties = resource.Value{}, resource.Value{}, h.Effective()
			}
			if h.Type == resource.TypeScene {
				h.Properties = resource.Mergeable(h.Properties)
			}
			for _, v := range []*resource.Value{&h.Imported, &h.Settings, &h.Properties} {
				*v = s.Registry.Rename(v.Remap(guids), names)
			}
			return nil
		})
		if err != nil {
			return nil, diag.In(e.Path, "io", err)
		}
		infos = append(infos, Info{GUID: guids[e.GUID], Type: e.Type, Name: resource.Stem(name, e.Type), Path: name})
	}
	return infos, nil
}
