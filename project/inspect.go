package project

import (
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// Inspect returns one object with what identifies a resource, the facts about
// it, and then its header. It checks the payload.
func (s *State) Inspect(e *vfs.Entry) (resource.Value, error) {
	h, _, err := s.Resource(e)
	if err != nil {
		return resource.Value{}, err
	}
	if e.Broken() {
		return resource.Value{}, e.Problem()
	}
	info := InfoOf(e)
	out, err := resource.Encode(&info)
	if err != nil {
		return out, err
	}
	out = out.With("source", resource.Text(info.Source))
	if e.Text() {
		return s.inspectText(e, out)
	}
	effective := h.Effective()
	for _, f := range s.Registry.Fields(e.Type) {
		if v := f.Default.Merge(effective.Get(f.Name)); f.ReadOnly {
			out = out.With(f.Name, v)
		}
	}
	facts, err := s.facts(h)
	if err != nil {
		return out, diag.In(e.Path, "resource.field", err)
	}
	header, err := resource.Encode(h)
	return out.Merge(facts).Merge(header.With("gres", resource.Value{})), err
}
