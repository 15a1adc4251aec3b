package project

import (
	"bytes"
	"maps"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/importer"
	"github.com/gibbon-engine/gibbon/resource"
)

// keepContent applies a source's settings to the resources that it has.
func (b *batch) keepContent(j *job, old []*previous, given resource.Value) error {
	var headers []*resource.Header
	before := make([][]byte, len(old))
	for i, p := range old {
		var err error
		if before[i], err = p.Marshal(); err != nil {
			return err
		}
		p.Origin.Source, headers = j.source.Path, append(headers, p.Header)
	}
	b.tune(headers, b.rules.of(j.source), given, j.given)
	for i, p := range old {
		text, edges, err := b.encode(p.entry.Path, p.Header)
		if err != nil {
			return err
		}
		if bytes.Equal(text, before[i]) {
			continue
		}
		w := write{Info: InfoOf(p.entry), edges: edges}
		_, payload, err := b.Resource(p.entry)
		if err == nil {
			w.staged, err = b.stage(text, payload)
		}
		if err != nil {
			return err
		}
		j.writes = append(j.writes, w)
	}
	return nil
}

// store stages the resources of an import.
func (b *batch) store(j *job, h *host, imp *importer.Importer, assets []importer.Asset, origin resource.Origin, before *resource.Record, given resource.Value) error {
	paths, err := h.place(assets, imp.Compound)
	if err != nil {
		return err
	}
	headers := h.headers(assets, origin)
	if origin.Replaced, err = h.supersede(before, headers); err != nil {
		return err
	}
	b.tune(headers, b.rules.of(j.source), given, j.given)
	if err := b.checkGiven(j, headers, len(origin.Images) > 0); err != nil {
		return err
	}
	for i, header := range headers {
		if p := h.matched[header.GUID]; p != nil {
			for _, d := range followMaterials(p.Header, header, func(g resource.GUID) bool { return b.Index.Get(g) != nil }) {
				j.notes = append(j.notes, d.In(paths[i]))
			}
		}
	}
	edges := make([][]resource.Edge, len(assets))
	for i, header := range headers {
		if _, edges[i], err = b.Registry.Bind(header.Type, header.Effective()); err != nil {
			return diag.In(paths[i], "resource.field", err)
		}
	}
	wanted, record := h.wanted(assets, edges), origin.Record
	for _, header := range headers {
		if imp.Compound {
			record.Parts = append(record.Parts, strings.TrimSpace(header.Origin.Part+" "+header.Origin.Key.Traits))
			header.Origin.Key.Traits = ""
		} else {
			header.Origin.Part = ""
		}
	}
	slices.Sort(record.Parts)
	record.Seal = record.NewSeal()
	for i, a := range assets {
		if !wanted[a.GUID] {
			j.removals = append(j.removals, Removal{j.source.Path, j.source.Outside, a.Type, h.keys[a.GUID]})
			continue
		}
		p := h.matched[a.GUID]
		w := write{Info: Info{a.GUID, a.Type, a.Name, paths[i], j.source.Path}, added: p == nil, edges: edges[i]}
		if !record.Hash.IsZero() {
			j.main, headers[i].Origin.Record, record = w.Info, record, resource.Record{}
		}
		text, err := headers[i].Marshal()
		if err == nil && (p == nil || !b.intact(j, p, text)) {
			w.staged, err = b.stage(text, a.Payload)
			j.writes = append(j.writes, w)
		}
		if err != nil {
			return err
		}
	}
	for _, p := range h.old {
		if h.matched[p.GUID] == nil {
			j.leftovers = append(j.leftovers, p.entry)
		}
	}
	return nil
}

// headers returns a header for each asset, with the edits that it had and without the record.
func (h *host) headers(assets []importer.Asset, origin resource.Origin) []*resource.Header {
	headers := make([]*resource.Header, len(assets))
	for i, a := range assets {
		header := &resource.Header{GUID: a.GUID, Type: a.Type}
		if p := h.matched[a.GUID]; p != nil {
			*header = *p.Header
		}
		o := origin
		o.Main, o.Key, o.Nodes, o.Record = i == 0, h.keys[a.GUID], h.nodeKeys(a), resource.Record{}
		if o.Key.Name != a.Name {
			o.Name = a.Name
		}
		if a.Type == resource.TypeScene {
			header.Properties = withoutSpentNodes(header, a.Properties)
		}
		header.Origin, header.Imported = &o, pruned(a.Properties)
		if len(a.Payload) == len(h.data) && &a.Payload[0] == &h.data[0] { // The file as it came is hashed once.
			header.Payload = &resource.Payload{Size: int64(len(a.Payload)), Hash: origin.Hash}
		} else {
			header.SetPayload(a.Payload)
		}
		part := a.Properties.AppendCompact(nil)
		if header.Payload != nil {
			part = append(part, header.Payload.Hash[:]...)
		}
		o.Part, headers[i] = resource.HashOf(append(part, a.GUID[:]...)).Short(), header
	}
	return headers
}

// intact reports whether a resource's file has this header already. For a source
// that was asked for by name it also checks the payload, so that importing mends it.
func (b *batch) intact(j *job, p *previous, text []byte) bool {
	if before, err := p.Marshal(); err != nil || p.entry.Broken() || !bytes.Equal(before, text) {
		return false
	}
	if j.forced {
		_, _, err := b.Resource(p.entry)
		return err == nil
	}
	return true
}

// checkGiven refuses a setting, given for a named file, that none of its resources has.
func (b *batch) checkGiven(j *job, headers []*resource.Header, namesImages bool) error {
	for _, m := range withoutEmpty(j.given).Members {
		if !j.forced || len(b.options.Paths) > 1 || namesImages ||
			slices.ContainsFunc(headers, func(h *resource.Header) bool { return !h.Settings.Get(strings.Split(m.Name, ".")...).IsZero() }) {
			continue
		}
		names := map[string]bool{}
		for _, h := range headers {
			for _, name := range b.Registry.FieldNames(h.Type) {
				names[name] = true
			}
		}
		return diag.Errorf("import.setting", "the setting %q does not apply to it", m.Name).
			Fix("its settings are %s", strings.Join(slices.Sorted(maps.Keys(names)), ", "))
	}
	return nil
}
