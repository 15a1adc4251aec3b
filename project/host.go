package project

import (
	"cmp"
	"errors"
	"io/fs"
	"maps"
	"path"
	"path/filepath"
	"slices"
	"strings"

	"github.com/gibbon-engine/gibbon/diag"
	"github.com/gibbon-engine/gibbon/resource"
	"github.com/gibbon-engine/gibbon/vfs"
)

// host is the importer.Host of one job. This file has the files that it lends,
// and identity.go the identities.
type host struct {
	*batch
	job  *job
	old  []*previous
	data []byte
	// dry is set where the import is only a look, and must leave no trace.
	dry bool

	files  map[string]resource.Hash
	images map[string]resource.GUID

	keys    map[resource.GUID]resource.Key
	matched map[resource.GUID]*previous
	// unwanted holds the guids given to things that were removed on purpose.
	unwanted map[resource.GUID]bool
	nodes    map[resource.NodeID]resource.Key
}

func (b *batch) newHost(j *job, old []*previous) *host {
	return &host{
		batch: b, job: j, old: old, files: map[string]resource.Hash{}, images: map[string]resource.GUID{},
		keys: map[resource.GUID]resource.Key{}, matched: map[resource.GUID]*previous{}, unwanted: map[resource.GUID]bool{},
	}
}

// locate finds a file that the source names. As on the artist's machine, the
// case of letters and the kind of slash do not matter. It returns the path as
// it is spelled on disk, and whether the file lies where buffers may.
func (h *host) locate(name string) (rel, file string, near bool, err error) {
	refuse := func(cause string) (string, string, bool, error) {
		return "", "", false, diag.Errorf("source.path", "it names %q, %s", name, cause).
			Fix("put the file beside the model and export with relative paths, or export a .glb")
	}
	rel = clean(name)
	if first, _, _ := strings.Cut(rel, "/"); first == "" || strings.Contains(first, ":") {
		return refuse("which is an absolute path or a URL")
	}
	dir := filepath.Dir(h.job.file)
	rel, ok := h.speller.opened(dir, rel)
	if !ok {
		if rel, ok = h.speller.spell(dir, rel); !ok {
			return "", "", false, diag.Errorf("source.missing", "it names %q, and there is no such file", name).Wrapping(fs.ErrNotExist).
				Fix("copy that file along with the model, or export a .glb")
		}
	}
	file = filepath.Join(dir, filepath.FromSlash(rel))
	target := realPath(file)
	near = slices.ContainsFunc([]string{h.Root, h.job.limit, dir}, func(limit string) bool {
		_, ok := inside(realPath(limit), target)
		return ok
	})
	if !near && target != filepath.Join(realPath(dir), filepath.FromSlash(rel)) {
		return refuse("which is a link that leads out of its folder")
	}
	return rel, file, near, nil
}

// ReadFile implements importer.Host.
func (h *host) ReadFile(name string) ([]byte, error) {
	rel, file, near, err := h.locate(name)
	if err != nil {
		return nil, err
	}
	if !near {
		return nil, diag.Errorf("source.path", "it names %q, which lies outside the project and the imported folder", name).
			Fix("import the folder that holds both, or export a .glb")
	}
	data, err := h.readSource(file)
	if err == nil && resource.IsLFSPointer(data) {
		err = resource.VersionControlFault(data)
	}
	if err != nil {
		return nil, diag.In(path.Join(path.Dir(filepath.ToSlash(h.job.name())), rel), "io", err)
	}
	hash := resource.HashOf(data)
	if h.files[rel] = hash; !h.job.source.Outside && !h.dry {
		h.job.records[path.Join(path.Dir(h.job.source.Path), rel)] = record(data, hash)
	}
	return data, nil
}

// Image implements importer.Host.
func (h *host) Image(name string) (resource.GUID, error) {
	if h.dry {
		return h.settings.ID.Derive(name), nil
	}
	rel, file, near, err := h.locate(name)
	if errors.Is(err, fs.ErrNotExist) {
		// Resources stand without their sources, so a texture that is still there will do.
		if e := h.formerImage(name); e != nil {
			h.images[name] = e.GUID
			return e.GUID, nil
		}
	}
	if err != nil {
		return resource.GUID{}, err
	}
	j := h.imageJob(rel, file)
	notImage := diag.Errorf("import.image", "it names %q as an image, and that is not one", name)
	if h.compound(j.source.Path) && !j.needed {
		return resource.GUID{}, notImage // Waiting for another model could be waiting for this one.
	}
	switch h.do(j); {
	case j.err != nil || h.ctx.Err() != nil:
		return resource.GUID{}, diag.Errorf("import.image", "its image %q cannot be imported", name)
	case !Fits(j.main.Type, resource.TypeTexture):
		return resource.GUID{}, notImage
	case !near:
		h.job.notes = append(h.job.notes, diag.Notef("import.reach", "it takes the image %s from outside its folder", file))
	}
	h.images[name] = j.main.GUID
	return j.main.GUID, nil
}

// formerImage returns the texture that an image file, now gone, was imported as.
func (h *host) formerImage(name string) *vfs.Entry {
	if !h.job.source.Outside {
		if source := h.sources().of(vfs.Source{Path: path.Join(path.Dir(h.job.source.Path), clean(name))}); source != nil {
			return source.main()
		}
	}
	for _, p := range h.old {
		if e := h.Index.Get(p.Origin.Images[name]); e != nil {
			return e
		}
	}
	return nil
}

// imageJob returns the job for an image file, which all that name it share.
func (h *host) imageJob(rel, file string) *job {
	h.mu.Lock()
	defer h.mu.Unlock()
	var j *job
	if name, ok := h.Rel(file); ok {
		j = h.ownJob(vfs.Source{Path: name})
	} else {
		name := h.outsideNames[realPath(file)]
		if name == "" {
			name = h.outsideImageName(rel, file)
		}
		j = &job{source: vfs.Source{Path: name, Outside: true}, file: file, dest: path.Join(ContentDir, safePath(stem(name)))}
	}
	if known := h.jobs[composed(j.source)]; known != nil {
		return known
	}
	if h.add(j).old == nil {
		j.given = h.job.given
	}
	j.needed = true
	h.reserve(j)
	return j
}

// outsideImageName names an outside image after its place below the model, or
// the imported folder, that needs it.
func (h *host) outsideImageName(rel, file string) string {
	below, ok := inside(h.job.limit, file)
	if !ok {
		below = path.Base(rel)
	}
	name := path.Join(strings.TrimPrefix(cmp.Or(h.job.images, h.job.dest), ContentDir+"/"), below)
	for {
		source := vfs.Source{Path: name, Outside: true}
		old := h.sources().of(source)
		if h.jobs[composed(source)] == nil && (old == nil || slices.ContainsFunc(h.old, func(p *previous) bool {
			return slices.Contains(slices.Collect(maps.Values(p.Origin.Images)), old.main().GUID)
		})) {
			return name
		}
		name = suffixed(stem(name), rel) + path.Ext(name)
	}
}
