package cook

import (
	"cmp"
	"crypto/sha256"
	"errors"
	"fmt"
	"io"
	"slices"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/disk"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/internal/wire"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
)

// layoutVersion is raised when the same assets would be laid out in other bundles.
const layoutVersion = 2

var errTooLarge = errors.New("it is larger than a bundle may be")

// output is the bundles of one group, or the patch to one released bundle.
type output struct {
	builder *builder
	group   *group
	stem    string
	info    gpkg.Info
	// patched is the released bundle that this patches, or nil.
	patched *shipped
	// restate is set where that bundle names another start scene, or other options.
	restate bool
	// contents sums up what goes in. kept is set where the last cook's files hold just that.
	contents resource.Hash
	kept     bool

	files  []keptFile
	staged []disk.Staged
	file   io.WriteCloser
	writer *gpkg.Writer
	count  int
}

// kept reports whether an item's bundle stays as it is.
func (it *item) kept() bool { return len(it.outputs) == 1 && it.outputs[0].kept }

// info returns what every bundle of this cook says of itself.
func (b *builder) info() gpkg.Info {
	return gpkg.Info{DataVersion: resource.DataVersion, Options: gpkg.Options{Quality: uint8(b.quality), All: b.options.All}}
}

// layOut makes the outputs, and says which of them each item goes to.
func (b *builder) layOut() error {
	of := map[*group][]*output{}
	for i, g := range b.groups {
		out := &output{builder: b, group: g, stem: g.stem(), info: b.info()}
		if i == 0 {
			out.info.Start = b.start
		}
		of[g], b.outputs = []*output{out}, append(b.outputs, out)
	}
	for i := range b.items {
		b.items[i].outputs = of[b.items[i].group]
	}
	switch {
	case b.options.PatchFrom != "":
		return b.layOutPatches()
	case b.options.Base == "":
		b.findUnchanged()
	}
	return nil
}

// findUnchanged marks the outputs that would come out as they already are.
func (b *builder) findUnchanged() {
	lists := map[*output]*wire.Writer{}
	for _, out := range b.outputs {
		lists[out] = new(wire.Writer(fmt.Appendln(nil, layoutVersion, out.stem, out.info, int64(out.group.limit))))
	}
	changed := map[*output]bool{}
	for i := range b.items {
		it := &b.items[i]
		w := lists[it.outputs[0]]
		w.Fixed(it.entry.GUID[:])
		w.Fixed(it.key[:])
		w.Text(it.entry.Type)
		w.Text(it.entry.Path)
		if b.last[it.ref()].key != it.key {
			changed[it.outputs[0]] = true
		}
	}
	for _, out := range b.outputs {
		out.contents = sha256.Sum256(*lists[out])
		files := slices.DeleteFunc(slices.Clone(b.ledger.files), func(f keptFile) bool { return f.contents != out.contents })
		out.kept = len(files) > 0 && !changed[out]
		for i := 0; out.kept && i < len(files); i++ {
			out.kept = b.intact(&files[i])
		}
		if out.kept {
			out.files = files
		}
	}
}

// labelOf returns the label of the bundle that is cooked under a file name.
func labelOf(name string) [8]byte {
	hash := resource.HashOf([]byte(name))
	return [8]byte(hash[:])
}

// begin starts the output's next file.
func (o *output) begin() error {
	name := o.stem + gpkg.Extension
	if len(o.files) > 0 {
		name = fmt.Sprintf("%s.%d%s", o.stem, len(o.files)+1, gpkg.Extension)
	}
	o.info.Label = labelOf(name)
	o.files = append(o.files, keptFile{Listed: gpkg.Listed{File: name}, contents: o.contents})
	staged, file, err := o.builder.change.Create()
	if err != nil {
		return o.fault(err)
	}
	o.staged, o.file, o.writer, o.count = append(o.staged, staged), file, gpkg.NewWriter(file, o.info), 0
	return nil
}

// end finishes the current file.
func (o *output) end() (err error) {
	f := &o.files[len(o.files)-1]
	f.Size = o.writer.Size()
	f.ID, err = o.writer.Close()
	err = cmp.Or(err, o.file.Close())
	o.file, o.writer = nil, nil
	return o.fault(err)
}

func (o *output) abandon() {
	if o.file != nil {
		_ = o.file.Close() // It is about to be removed.
		o.file = nil
	}
}

// fault names the bundle in an error from writing its staged file.
func (o *output) fault(err error) error {
	if err == nil {
		return nil
	}
	d := diag.List(err, "io")[0]
	return d.In(o.builder.outPath(o.files[len(o.files)-1].File)).Fix("see to the disk and cook again; the previous build is as it was")
}

// put offers the output an item.
func (o *output) put(it *item, blob gpkg.Blob) error {
	name := it.name()
	if o.builder.options.Base != "" && o.builder.released.has(name.Ref, blob.Digest) {
		return nil
	}
	if o.patched != nil {
		var err error
		if it.file = o.patched.files[0].File; o.patched.has(name, blob.Digest) {
			return nil
		} else if blob, err = o.patched.difference(name.Ref, blob); err != nil {
			return err
		}
	}
	limit := int64(o.group.limit)
	if o.writer != nil && limit > 0 && o.count > 0 && o.writer.SizeWith(name, blob) > limit {
		if err := o.end(); err != nil {
			return err
		}
	}
	if o.writer == nil {
		if err := o.begin(); err != nil {
			return err
		}
	}
	if size := o.writer.SizeWith(name, blob); limit > 0 && size > limit {
		return diag.Errorf("bundle.size", "%w: it needs %s, and maxBundleSize is %s", errTooLarge, resource.Size(size), o.group.limit).
			In(it.entry.Path).Fix("raise maxBundleSize in %s, or make the asset smaller", project.SettingsName)
	}
	if o.count++; o.patched == nil {
		it.file = o.files[len(o.files)-1].File
	}
	return o.fault(o.writer.Add(name, blob))
}

// finish ends the output. A package has a bundle even if it holds nothing.
func (o *output) finish() error {
	if o.kept {
		return nil
	}
	var gone []resource.Ref
	if o.patched != nil {
		var err error
		if gone, err = o.patched.gone(o.builder.plan, o.builder.session.Index); err != nil {
			return err
		}
	}
	wanted := len(gone) > 0 || o.restate || o.patched == nil && len(o.group.packages) == 1
	if o.writer == nil && wanted {
		if err := o.begin(); err != nil {
			return err
		}
	}
	if o.writer == nil {
		return nil
	}
	for _, ref := range gone {
		o.writer.Remove(ref)
	}
	return o.end()
}
