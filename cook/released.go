package cook

import (
	"cmp"
	"errors"
	"fmt"
	"io/fs"
	"iter"
	"os"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/cook/cooker"
	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/gpkg"
	"github.com/gibbon-engine/gibbon/project"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// released is the build that a patch or a mod is cooked against. It is nil in
// an ordinary cook, and its methods allow for that.
type released struct {
	build   *gpkg.Build
	shipped []*shipped
}

// shipped is one released bundle with the patches that it has had.
type shipped struct {
	// files and bundles start with the bundle itself.
	files   []gpkg.Listed
	bundles []*gpkg.Bundle
}

func (s *shipped) top() *gpkg.Bundle { return s.bundles[len(s.bundles)-1] }

// OptionsOf returns the Quality and All that a released build was cooked with. A patch that is cooked
// with others replaces every texture, or removes what no root reaches.
func OptionsOf(release string) (Options, error) {
	build, err := gpkg.OpenBuild(release)
	if err != nil {
		return Options{}, err
	}
	defer build.Close()
	var last gpkg.Options
	for _, b := range build.Bundles {
		last = b.Info().Options
	}
	if cooker.Quality(last.Quality) > cooker.Best {
		return Options{}, diag.Errorf("cook.base", "it was cooked at a quality that this Gibbon does not have").In(release).Fix("use the Gibbon that cooked it")
	}
	return Options{Quality: cooker.Quality(last.Quality), All: last.All}, nil
}

func (r *run) openReleased() (*released, error) {
	name := cmp.Or(r.options.PatchFrom, r.options.Base)
	if name == "" {
		return nil, nil
	}
	if r.options.PatchFrom != "" && r.options.Base != "" {
		return nil, diag.Errorf("cook.options", "a cook makes either a patch or a mod, not both")
	}
	build, err := gpkg.OpenBuild(name)
	if err != nil {
		return nil, err
	}
	rel := &released{build: build}
	if _, err = gpkg.Chain(build.Bundles); err == nil {
		err = r.sortReleased(rel)
	}
	if err != nil {
		rel.close()
		return nil, err
	}
	return rel, nil
}

func (r *run) sortReleased(rel *released) error {
	if absent := rel.build.Absent; absent != nil && r.options.PatchFrom != "" {
		return diag.Errorf("cook.base", "the released build lists it, and it is not there").In(absent[0]).Fix("a patch needs all of the release")
	}
	out, _ := os.Stat(r.outPath(project.BasePackage + gpkg.Extension)) // There may be none yet.
	for i, b := range rel.build.Bundles {
		if version := b.Info().DataVersion; version != resource.DataVersion {
			return diag.Errorf("cook.base", "it was cooked for data version %d, and this Gibbon cooks %d", version, resource.DataVersion).
				In(b.Name()).Fix("use the Gibbon that cooked it, or release a whole build")
		}
		if info, err := os.Stat(b.Name()); r.options.Base != "" && err == nil && out != nil && os.SameFile(info, out) {
			return diag.Errorf("cook.base", "the mod would replace the game that it is cooked against").In(b.Name()).Fix("cook into another folder with -o")
		}
		listed := rel.build.Manifest.Bundles[i]
		if listed.Packages == nil { // A lone bundle is of the package that it is named after, or else of the base.
			name := strings.TrimSuffix(listed.File, gpkg.Extension)
			if !slices.ContainsFunc(r.session.Settings().Packages, func(p project.Package) bool { return p.Name == name }) {
				name = project.BasePackage
			}
			listed.File, listed.Packages = name+gpkg.Extension, []string{name}
		}
		at := slices.IndexFunc(rel.shipped, func(s *shipped) bool { return s.top() == b.Base() })
		if at < 0 {
			at, rel.shipped = len(rel.shipped), append(rel.shipped, new(shipped))
		}
		s := rel.shipped[at]
		s.files, s.bundles = append(s.files, listed), append(s.bundles, b)
	}
	return nil
}

func (r *released) close() {
	if r != nil {
		_ = r.build.Close() // It was only read.
	}
}

// identity changes when the released build does.
func (r *released) identity() (text string) {
	for i := 0; r != nil && i < len(r.shipped); i++ {
		text += fmt.Sprint(r.shipped[i].files)
	}
	return text
}

// entries yields the released build's variants of a guid, those of later bundles first.
func (r *released) entries(guid resource.GUID) iter.Seq2[gpkg.Entry, error] {
	return func(yield func(gpkg.Entry, error) bool) {
		for _, s := range slices.Backward(r.shipped) {
			for e, err := range s.top().Variants(guid) {
				if !yield(e, err) {
					return
				}
			}
		}
	}
}

// variants returns those that the released build has of a guid.
func (r *released) variants(guid resource.GUID) (variants []resource.Variant) {
	for e, err := range r.entries(guid) {
		if err == nil {
			variants = append(variants, e.Ref.Variant)
		}
	}
	return variants
}

// has reports whether the released build serves just this payload for ref.
func (r *released) has(ref resource.Ref, digest gpkg.Digest) bool {
	for _, s := range slices.Backward(r.shipped) {
		if e, err := s.top().Find(ref); err == nil {
			return e.Blob().Digest == digest
		}
	}
	return false
}

func (s *shipped) has(name gpkg.Name, digest gpkg.Digest) bool {
	e, err := s.top().Find(name.Ref)
	return err == nil && e.Name == name && e.Blob().Digest == digest
}

// difference returns what a patch must hold for ref to have the payload in blob.
func (s *shipped) difference(ref resource.Ref, blob gpkg.Blob) (gpkg.Blob, error) {
	e, err := s.top().Find(ref)
	if errors.Is(err, fs.ErrNotExist) {
		return blob, nil
	}
	var payload []byte
	if err == nil {
		payload, err = blob.Payload()
	}
	if err != nil {
		return blob, err
	}
	return e.Patch(payload, blob)
}

// gone returns what was shipped in this bundle and is no longer in the plan.
func (s *shipped) gone(p *plan, index *vfs.Index) (refs []resource.Ref, err error) {
	for e, err := range s.top().Entries("") {
		if err != nil {
			return nil, err
		}
		entry := index.Get(e.Ref.GUID)
		if entry == nil || !slices.ContainsFunc(p.of(entry), func(it item) bool { return it.variant == e.Ref.Variant }) {
			refs = append(refs, e.Ref)
		}
	}
	return refs, nil
}

// layOutPatches gives each released bundle a patch. A shipped asset stays in its
// bundle, and a new one joins the bundle of its packages, or a new bundle.
func (b *builder) layOutPatches() error {
	fresh := b.outputs
	b.outputs = nil
	home := map[string]*output{}
	for _, s := range b.released.shipped {
		first := s.files[0]
		out := &output{
			builder: b, patched: s, group: &group{packages: first.Packages, optional: first.Optional},
			stem: fmt.Sprintf("%s.patch%d", strings.TrimSuffix(first.File, gpkg.Extension), len(s.files)),
			info: b.info(),
		}
		out.info.Base = s.top().ID()
		if slices.Equal(first.Packages, []string{project.BasePackage}) {
			out.info.Start = b.start
		}
		// Every bundle that names a start scene must name the present one, and the last must have the present options.
		was := s.top().Info()
		out.restate = was.Start != out.info.Start || was.Options != out.info.Options
		b.outputs, home[out.group.stem()] = append(b.outputs, out), out
	}
	patches := b.outputs
	for _, out := range fresh {
		if home[out.stem] == nil {
			b.outputs, home[out.stem] = append(b.outputs, out), out
		}
	}
	for i := range b.items {
		it := &b.items[i]
		it.outputs = nil
		served := false
		for _, out := range patches {
			if _, err := out.patched.top().Find(it.ref()); errors.Is(err, fs.ErrNotExist) {
				continue
			} else if err != nil {
				return err
			}
			// What shipped in a DLC is no use to a package that players may have without it.
			if !out.group.optional || !slices.ContainsFunc(it.group.packages, func(name string) bool { return !slices.Contains(out.group.packages, name) }) {
				it.outputs, served = append(it.outputs, out), true
			} else {
				it.outputs = slices.Insert(it.outputs, 0, out)
			}
		}
		if !served {
			it.outputs = append(it.outputs, home[it.group.stem()])
		}
	}
	return nil
}

// copyReleased puts released bundles beside their patch, so that the folder plays.
func (b *builder) copyReleased(s *shipped) (files []keptFile, err error) {
	for i, listed := range s.files {
		f := keptFile{Listed: listed, copied: true}
		if at := slices.IndexFunc(b.ledger.files, func(old keptFile) bool { return old.File == f.File && old.ID == f.ID }); at >= 0 {
			f.stamp = b.ledger.files[at].stamp
		}
		if !b.intact(&f) {
			if err := s.bundles[i].Check(); err != nil {
				return nil, err
			}
			staged, w, err := b.change.Create()
			if err == nil {
				_, err = s.bundles[i].WriteTo(w)
				err = cmp.Or(err, w.Close())
			}
			if err != nil {
				return nil, err
			}
			b.change.Place(staged, f.File)
			f.stamp = 0
		}
		files = append(files, f)
	}
	return files, nil
}
